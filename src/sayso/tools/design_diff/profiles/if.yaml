name: if
description: The layout of a file that two systems exchange

values:
  id: {labels: [인터페이스 ID, 연계 ID, IF ID, I/F ID, Interface ID, インターフェースID, インタフェースID]}
  name: {labels: [인터페이스명, 연계명, IF명, Interface name, IF name, Name, インターフェース名, インタフェース名, IF名]}
  file: {labels: [파일명, 파일 이름, File name, File, ファイル名], optional: true}
  format: {labels: [파일 형식, 형식, Format, File format, ファイル形式, 形式], optional: true}
  encoding: {labels: [인코딩, 문자 코드, 문자셋, Encoding, Charset, 文字コード], optional: true}

texts:
  overview:
    labels: [개요, 설명, Overview, Summary, Description, 概要, 説明]
    optional: true

tables:
  layout:
    titles: [레이아웃, 항목, 레코드, Layout, Field, Record, レイアウト, 項目, レコード]
    key: name
    columns:
      name: [항목, 항목명, 항목 ID, 필드, 필드명, 컬럼명, 물리명, Field, Field name, Name, Item, Column, 項目, 項目名, 項目ID, 物理名]
      type: [타입, 형식, 자료형, 속성, Type, Data type, 型, データ型, 属性]
      start: [위치, 시작 위치, Position, Start, Offset, 位置, 開始位置]
      length: [길이, 최대 길이, 자릿수, 자리수, 크기, 사이즈, 바이트, Length, Max length, Size, Bytes, 桁数, 長さ, バイト数]
      values: [허용값, 유효값, 코드값, 값, 값 범위, 코드, Values, Allowed values, Valid values, Enum, Codes, コード値, 設定値]
      required: [필수, 필수 여부, Required, Mandatory, 必須]
      description: [설명, 비고, Description, Notes, 説明, 備考]
  codes:
    titles: [코드, Code, コード]
    key: [group, code]
    optional: true
    columns:
      group: [코드 그룹, 그룹 코드, 코드 구분, 코드 분류, 코드 ID, 항목, 항목명, Code group, Group, Field, コード区分]
      code: [코드값, 코드, Code, コード値, コード]
      meaning: [코드명, 의미, 설명, 내용, Meaning, Description, コード名, 意味, 説明]
  history:
    titles: [이력, History, Revision, Change log, 履歴]
    key: version
    optional: true
    columns:
      version: [버전, 판, 차수, Version, Ver, Rev, 版, 版数, バージョン]
      date: [일자, 날짜, 개정일, 변경일, Date, 日付, 改訂日]
      summary: [내용, 변경 내용, 개정 내용, Changes, Description, 内容, 変更内容, 改訂内容]

breaking:
  - of: [id, name, layout, codes]
    change: [sheet_removed, table_removed]
    suggestion:
      en: Both systems must stop using what was removed.
      ko: 양쪽 시스템에서 삭제된 내용의 사용을 중단해야 합니다.
  - of: [file, format, encoding]
    change: value_changed
    suggestion:
      en: Both systems must use {new}, not {old}.
      ko: "양쪽 시스템에서 설정을 바꿔야 합니다: {old} → {new}"
  - of: [layout, codes]
    change: row_removed
    suggestion:
      en: Both systems must stop using {name}.
      ko: 양쪽 시스템에서 {name} 사용을 중단해야 합니다.
  - of: layout
    change: row_moved
    suggestion: &find_it
      en: Both systems must put {name} in its new place.
      ko: 양쪽 시스템에서 {name} 필드의 위치를 바꿔야 합니다.
  - {of: layout, change: cell_changed, column: start, suggestion: *find_it}
  - of: layout
    change: row_added
    when: &is_required
      required: [Y, "Yes", "True", O, M, ○, ◯, 〇, ●, ◎, ✓, ✔, V, 필수, 예, Required, Mandatory, 必須, はい]
    suggestion: &send_it
      en: The sender must now fill {name} in every record.
      ko: 보내는 쪽에서 모든 레코드에 {name} 필드를 채워야 합니다.
  - {of: layout, change: cell_changed, column: required, when: *is_required, suggestion: *send_it}
  - of: layout
    change: cell_changed
    column: [description, type]
    becomes: fewer_codes
    suggestion: &drop_them
      en: "The sender must stop using these codes in {name}: {dropped}"
      ko: "보내는 쪽에서 {name} 필드에 이 코드를 더는 쓰지 않아야 합니다: {dropped}"
  - of: layout
    change: cell_changed
    column: values
    becomes: fewer_values
    suggestion: *drop_them
  - of: layout
    change: cell_changed
    column: length
    becomes: shorter
    suggestion: &fit_it
      en: "The sender must fit {name} into less: {old} → {new}"
      ko: "보내는 쪽에서 {name} 필드의 값을 줄어든 한도에 맞춰야 합니다: {old} → {new}"
  - of: layout
    change: cell_changed
    column: [values, description]
    becomes: lower_limit
    suggestion: *fit_it
  - of: layout
    change: cell_changed
    column: type
    becomes: narrower
    suggestion:
      en: Both systems must treat {name} as {new}, no longer as {old}.
      ko: "양쪽 시스템에서 {name} 필드의 타입을 바꿔야 합니다: {old} → {new}"
