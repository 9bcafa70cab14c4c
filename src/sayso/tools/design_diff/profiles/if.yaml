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
      length: [길이, 자릿수, 바이트, Length, Size, Bytes, 桁数, 長さ, バイト数]
      required: [필수, 필수 여부, Required, Mandatory, 必須]
      description: [설명, 비고, Description, Notes, 説明, 備考]
  history:
    titles: [이력, History, Revision, Change log, 履歴]
    key: version
    optional: true
    columns:
      version: [버전, 판, 차수, Version, Ver, Rev, 版, 版数, バージョン]
      date: [일자, 날짜, 개정일, 변경일, Date, 日付, 改訂日]
      summary: [내용, 변경 내용, 개정 내용, Changes, Description, 内容, 変更内容, 改訂内容]
