"""An office worker's folders, as they look before a tidy-up."""

from sayso.demo.blanks import docx, pdf, png, zipped

# Days since the last change. Everything else is from today.
AGES = {
    "Downloads/invoice_2024-03.pdf": 420,
    "Downloads/invoice_2024-04.pdf": 390,
    "Downloads/manual.pdf": 75,
    "Downloads/manual (1).pdf": 60,
    "Downloads/templates.zip": 40,
    "Pictures/IMG_0001.png": 95,
    "Pictures/IMG_0002.png": 64,
    "Archive/old_notice.txt": 800,
}


def files() -> dict[str, bytes]:
    texts = {
        "report.txt": "3분기 보고\n매출은 지난 분기보다 8% 늘었습니다.\n",
        "todo.txt": "Send the quote\nBook a meeting room\n",
        "hello.ejs": 'console.log("Hello from sayso:", 6 * 7);\n',
        "home/welcome.txt": "sayso에 오신 것을 환영합니다.\n",
        "Desktop/회의 메모.txt": "월요일 10시, 한빛전자 계약 갱신 논의\n",
        "Downloads/partial.tmp": "unfinished download\n",
        "Archive/old_notice.txt": "The office moves to the 5th floor.\n",
    }
    return {name: text.encode() for name, text in texts.items()} | {
        "Downloads/invoice_2024-03.pdf": pdf("Invoice 2024-03: 1,200,000 KRW"),
        "Downloads/invoice_2024-04.pdf": pdf("Invoice 2024-04: 980,000 KRW"),
        "Downloads/manual.pdf": pdf("Printer manual"),
        "Downloads/manual (1).pdf": pdf("Printer manual"),
        "Downloads/견적서.pdf": pdf("Quote: 30 chairs"),
        "Downloads/스크린샷.png": png("8899aa"),
        "Downloads/templates.zip": zipped({"letter.txt": "Dear ...", "회의록 양식.txt": "일시:"}),
        "Pictures/IMG_0001.png": png("e07a5f"),
        "Pictures/IMG_0002.png": png("81b29a"),
        "Pictures/IMG_0003.png": png("3d85c6"),
        "Documents/휴가신청서.docx": docx(
            "휴가 신청서", "소속: {{부서}}, 사번: {{사번}}", "기간: 8월 3일부터 5일까지"
        ),
        "Contracts/공급계약서.docx": docx(
            "물품 공급 계약서",
            "한빛전자는 매월 25일까지 대금을 지급한다.",
            "납품이 늦어지면 위약금은 대금의 3%로 한다.",
        ),
        "Contracts/유지보수계약서.docx": docx(
            "유지보수 계약서", "한빛전자 본사의 장비를 분기마다 점검한다."
        ),
        "Contracts/임대차계약서.docx": docx("임대차 계약서", "임대 기간은 2년으로 한다."),
    }
