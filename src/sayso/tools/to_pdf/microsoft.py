"""Word, Excel and PowerPoint on Windows, driven through PowerShell."""

from base64 import b64encode
from functools import partial
from pathlib import Path

from sayso import system
from sayso.tools.to_pdf.running import Converter, pdf_of

# Names come from a file, so that none is ever read as code. 3 is msoAutomationSecurityForceDisable.
_SCRIPT = """
$ErrorActionPreference = 'Stop'
try {{ $app = New-Object -ComObject {name}.Application }} catch {{ exit 0 }}
$security = $app.AutomationSecurity
try {{
    $app.AutomationSecurity = 3
    foreach ($line in Get-Content -LiteralPath 'copies.txt' -Encoding UTF8) {{
        [string]$copy, [string]$pdf = $line.Split('|')
        try {{ {export} }} catch {{ }}
    }}
}} finally {{
    $app.AutomationSecurity = $security
    if ($app.{open}.Count -eq 0) {{ $app.Quit() }}
}}
"""
# PowerPoint runs only once, so it may be the user's own. It is left open if it holds anything.
_OPEN = {"Word": "Documents", "Excel": "Workbooks", "PowerPoint": "Presentations"}
_EXPORTS = {
    "Word": "$app.DisplayAlerts = 0; $file = $app.Documents.Open($copy, $false, $true, $false);"
    " try { $file.ExportAsFixedFormat($pdf, 17) } finally { $file.Saved = $true; $file.Close() }",
    "Excel": "$app.DisplayAlerts = $false; $file = $app.Workbooks.Open($copy, 0, $true);"
    " try { $file.ExportAsFixedFormat(0, $pdf) } finally { $file.Close($false) }",
    "PowerPoint": "$file = $app.Presentations.Open($copy, -1, 0, 0);"
    " try { $file.SaveAs($pdf, 32) } finally { $file.Close() }",
}


def _command(name: str, folder: Path, copies: list[Path]) -> list[str]:
    lines = "".join(f"{copy}|{pdf_of(folder, copy)}\n" for copy in copies)
    (folder / "copies.txt").write_text(lines, "utf-8")
    script = _SCRIPT.format(name=name, export=_EXPORTS[name], open=_OPEN[name])
    encoded = b64encode(script.encode("utf-16-le")).decode()
    return ["powershell", "-NoProfile", "-NonInteractive", "-EncodedCommand", encoded]


OFFICE = tuple(
    Converter(name, formats, partial(system.can_drive, name), partial(_command, name))
    for name, formats in (
        ("Word", ("docx", "doc", "rtf", "text")),
        ("Excel", ("xlsx", "xls")),
        ("PowerPoint", ("pptx", "ppt")),
    )
)
