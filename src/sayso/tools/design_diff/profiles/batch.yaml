name: batch
description: The design of a batch job

values:
  id: {labels: [잡 ID, 작업 ID, 배치 ID, Job ID, Batch ID, ジョブID, バッチID]}
  name: {labels: [잡명, 작업명, 배치명, 배치 이름, Job name, Batch name, Name, ジョブ名, バッチ名]}
  schedule:
    labels: [실행 주기, 주기, 실행 시각, 스케줄, Schedule, Frequency, 実行周期, 起動タイミング, スケジュール]
    optional: true

texts:
  overview:
    labels: [개요, 설명, 처리 개요, Overview, Summary, Description, 概要, 処理概要]
    optional: true

tables:
  steps:
    titles: [단계, 스텝, 처리, Step, ステップ, 処理]
    key: step
    columns:
      step: [단계, 단계명, 단계 ID, 스텝, 스텝명, 스텝 ID, 처리명, Step, Step name, Step ID, Name, ステップ, ステップ名, ステップID, 処理名]
      action: [처리, 처리 내용, 내용, 설명, Action, Process, Description, 処理, 処理内容, 内容]
      input: [입력, Input, 入力]
      output: [출력, Output, 出力]
      on_error: [오류 시, 오류 처리, On error, エラー時, 異常時]
  exit_codes:
    titles: [종료 코드, 리턴 코드, 반환 코드, Exit code, Return code, 終了コード, リターンコード]
    key: code
    columns:
      code: [종료 코드, 리턴 코드, 반환 코드, 코드, Exit code, Return code, Code, 終了コード, リターンコード, コード]
      meaning: [의미, 설명, 내용, Meaning, Description, 意味, 説明, 内容]
      action: [조치, 대응, Action, 対応, 対処]
  history:
    titles: [이력, History, Revision, Change log, 履歴]
    key: version
    optional: true
    columns:
      version: [버전, 판, 차수, Version, Ver, Rev, 版, 版数, バージョン]
      date: [일자, 날짜, 개정일, 변경일, Date, 日付, 改訂日]
      summary: [내용, 변경 내용, 개정 내용, Changes, Description, 内容, 変更内容, 改訂内容]

breaking:
  - of: [id, name, steps, exit_codes]
    change: sheet_removed
    suggestion:
      en: Whatever starts {name}, or waits for it, must stop doing so.
      ko: "이 작업을 실행하거나 기다리는 쪽을 고쳐야 합니다: {name}"
  - of: id
    change: value_changed
    suggestion:
      en: The scheduler must start {new}, not {old}.
      ko: "스케줄러의 작업 ID를 바꿔야 합니다: {old} → {new}"
  - of: exit_codes
    change: [row_removed, table_removed]
    suggestion:
      en: Whatever watches the job must stop relying on the exit code {name}.
      ko: "작업을 감시하는 쪽에서 이 종료 코드에 더는 의존하지 않아야 합니다: {name}"
