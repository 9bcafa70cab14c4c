"""A whole day's work in the sample workspace, one request at a time."""

from sayso.contract.language import Text

TOUR = (
    Text("sort Downloads into folders by kind", "다운로드 폴더를 종류별로 정리해줘"),
    Text(
        "which files in Contracts mention 한빛전자?",
        "계약서 폴더에서 한빛전자가 나오는 문서 찾아줘",
    ),
    Text(
        "replace 한빛전자 with 새롬전자 in those files",
        "그 파일들에서 한빛전자를 새롬전자로 바꿔줘",
    ),
    Text("check 경비내역.xlsx for mistakes", "경비내역 엑셀에 잘못된 곳이 있는지 검사해줘"),
    Text("compare api_v1 with api_v2", "api_v1이랑 api_v2 비교해줘"),
    Text(
        "rename the files in Bills to 거래처_작성일자",
        "Bills 폴더 파일 이름을 거래처_작성일자로 바꿔줘",
    ),
    Text("mask the personal data in 참가자.xlsx", "참가자 엑셀에서 개인정보 가려줘"),
    Text("combine the Excel files in Orders into one", "Orders 폴더 엑셀 파일 하나로 합쳐줘"),
    Text("total 금액 by 부서 in that", "그거 부서별로 금액 합계 내줘"),
    Text("save the last two steps as month-end", "방금 한 두 가지 월말마감으로 저장해줘"),
    Text("run month-end", "월말마감 해줘"),
    Text("undo everything I did today", "오늘 한 작업 전부 되돌려줘"),
)
