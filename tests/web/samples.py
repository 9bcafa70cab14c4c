"""Small documents and pictures for the page and the terminal to show."""

import io

import docx
from PIL import Image


def photo(colour, format="PNG"):
    Image.new("RGB", (400, 300), colour).save(saved := io.BytesIO(), format)
    return saved.getvalue()


def contract(fillers=0):
    document = docx.Document()
    document.add_heading("제1조 목적", 1)
    document.add_paragraph("단가 * 수량은 ").add_run("<b>굵게</b>").bold = True
    table = document.add_table(2, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "품목"
    table.cell(1, 0).text, table.cell(1, 1).text = "의자\n책상", "30"
    document.add_picture(io.BytesIO(photo("red")))
    for number in range(fillers):
        document.add_paragraph(f"채우는 글 {number}")
    document.add_heading("제2조 지급", 1)
    document.add_paragraph("늦으면 위약금을 낸다.")
    document.save(saved := io.BytesIO())
    return saved.getvalue()
