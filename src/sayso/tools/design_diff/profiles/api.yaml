name: api
description: The design of a web API, on one sheet or on a sheet for each API

values:
  id: {labels: [API ID, API 번호, API 코드, 인터페이스 ID, ID, API番号, 機能ID]}
  name: {labels: [API명, API 이름, API 명칭, 기능명, API name, Name, API名, API名称, 機能名]}
  method: {labels: [메서드, 메소드, HTTP 메서드, HTTP 메소드, 요청 방식, Method, HTTP method, メソッド, HTTPメソッド]}
  path: {labels: [경로, 엔드포인트, 요청 URL, 요청 경로, Path, URL, URI, Endpoint, パス, エンドポイント]}

texts:
  overview:
    labels: [개요, 설명, 처리 내용, 기능 설명, Overview, Summary, Description, 概要, 説明, 処理概要]
    optional: true

tables:
  request:
    titles: [요청, 입력, Request, Input, Parameters, リクエスト, 入力]
    key: name
    columns: &fields
      name: [필드, 필드명, 필드 ID, 물리명, 영문명, 파라미터, 파라미터명, 변수명, 항목 ID, 항목, 항목명, 이름,
        Field, Field name, Parameter, Property, Name, Item, 物理名, 項目ID, フィールド, フィールド名, パラメータ, パラメータ名, 項目, 項目名, 名前]
      type: [타입, 형식, 자료형, 유형, 데이터 타입, Type, Data type, 型, データ型, タイプ]
      length: [길이, 최대 길이, 자릿수, 자리수, 크기, 사이즈, 바이트, Length, Max length, Size, Bytes, 桁数, 長さ, バイト数]
      values: [허용값, 유효값, 코드값, 값, 값 범위, 코드, Values, Allowed values, Valid values, Enum, Codes, コード値, 設定値]
      required: [필수, 필수 여부, Required, Mandatory, 必須, 必須区分]
      description: [설명, 비고, 내용, Description, Notes, Remarks, 説明, 備考, 内容]
  response:
    titles: [응답, 출력, Response, Output, レスポンス, 出力, 応答]
    key: name
    columns: *fields
  status:
    titles: [상태, 응답 코드, 오류, 에러, Status, Response code, Error, ステータス, エラー]
    key: [group, status, error]
    columns:
      group: [코드 그룹, 그룹 코드, 코드 구분, 코드 분류, 코드 ID, Code group, Group, コード区分]
      status: [상태, 상태 코드, HTTP 상태, HTTP 상태 코드, 응답 코드, 코드값, 코드, Status, Status code, HTTP status, Code,
        ステータス, ステータスコード, HTTPステータス, コード]
      error: [오류 코드, 에러 코드, Error code, エラーコード]
      meaning: [의미, 코드명, 설명, 내용, 메시지, Meaning, Description, Message, 意味, 説明, 内容, メッセージ]
  history:
    titles: [이력, History, Revision, Change log, 履歴]
    key: version
    columns:
      version: [버전, 판, 차수, 개정 번호, Version, Ver, Ver., Rev, Rev., Revision, 版, 版数, バージョン]
      date: [일자, 날짜, 개정일, 변경일, 작성일, Date, 日付, 改訂日, 更新日]
      author: [작성자, 담당자, 변경자, Author, 作成者, 担当者, 改訂者]
      summary: [내용, 변경 내용, 개정 내용, 변경 사항, Changes, Description, Summary, 内容, 変更内容, 改訂内容]

breaking:
  - of: [id, name, method, path, request, response]
    change: sheet_removed
    suggestion:
      en: Callers must stop using {name}.
      ko: 호출하는 쪽에서 {name} 사용을 중단해야 합니다.
  - of: path
    change: value_changed
    suggestion:
      en: Callers must send their requests to {new}, not to {old}.
      ko: "호출하는 쪽에서 요청 경로를 바꿔야 합니다: {old} → {new}"
  - of: method
    change: value_changed
    suggestion:
      en: Callers must use {new}, not {old}.
      ko: "호출하는 쪽에서 메서드를 바꿔야 합니다: {old} → {new}"
  - of: response
    change: row_removed
    suggestion:
      en: Callers must stop reading {name} from the response.
      ko: 호출하는 쪽에서 응답의 {name} 필드를 더는 읽지 않도록 고쳐야 합니다.
  - of: response
    change: table_removed
    suggestion:
      en: Callers must stop reading the fields of this table from the response.
      ko: 호출하는 쪽에서 이 표의 응답 필드를 더는 읽지 않도록 고쳐야 합니다.
  - of: request
    change: row_added
    when: &is_required
      required: [Y, "Yes", "True", O, M, ○, ◯, 〇, ●, ◎, ✓, ✔, V, 필수, 예, Required, Mandatory, 必須, はい]
    suggestion: &send_it
      en: Callers must now send {name} in every request.
      ko: 호출하는 쪽에서 모든 요청에 {name} 필드를 넣어야 합니다.
  - of: request
    change: cell_changed
    column: required
    when: *is_required
    suggestion: *send_it
  - of: response
    change: cell_changed
    column: required
    when: {required: [N, "No", "False", X, ×, "-", "", 선택, 아니오, Optional, 任意]}
    suggestion:
      en: Callers must expect responses without {name}.
      ko: 호출하는 쪽에서 응답에 {name} 필드가 없는 경우를 처리해야 합니다.
  - of: status
    change: [row_removed, table_removed, sheet_removed]
    suggestion:
      en: Callers must stop relying on the code {name}.
      ko: "호출하는 쪽에서 이 코드에 더는 의존하지 않아야 합니다: {name}"
  - of: [request, response]
    change: cell_changed
    column: [description, type]
    becomes: fewer_codes
    suggestion: &drop_them
      en: "Callers must stop using these codes in {name}: {dropped}"
      ko: "호출하는 쪽에서 {name} 필드에 이 코드를 더는 쓰지 않아야 합니다: {dropped}"
  - of: [request, response]
    change: cell_changed
    column: values
    becomes: fewer_values
    suggestion: *drop_them
  - of: [request, response]
    change: cell_changed
    column: length
    becomes: shorter
    suggestion: &fit_it
      en: "Callers must fit {name} into less: {old} → {new}"
      ko: "호출하는 쪽에서 {name} 필드의 값을 줄어든 한도에 맞춰야 합니다: {old} → {new}"
  - of: [request, response]
    change: cell_changed
    column: [values, description]
    becomes: lower_limit
    suggestion: *fit_it
  - of: request
    change: cell_changed
    column: type
    becomes: narrower
    suggestion: &retype_it
      en: Callers must treat {name} as {new}, no longer as {old}.
      ko: "호출하는 쪽에서 {name} 필드의 타입을 바꿔야 합니다: {old} → {new}"
  - of: response
    change: cell_changed
    column: type
    becomes: [narrower, another_type]
    suggestion: *retype_it
