import pytest

from sayso.demo import specs
from tests.design_diff.versions import diff_books, told

ENGLISH = (
    "API ID,Name,Method,Path/U-1,Get user,GET,users//Owner,Platform team//"
    "1. Request parameters/Name,Type,Required/id,string,Yes/name,string,No/"
    "2. Response/Name,Type,Required/name,string,Yes/age,integer,No//"
    "3. Response codes/Code,Description/200,OK//History/Version,Changes/1,First"
)
JAPANESE = (
    "API ID：U-1/API名,,ユーザー取得/メソッド,,GET/パス,,users//"
    "■リクエスト/No,項目名,物理名,型,必須/1,番号,id,string,○/2,名前,name,string,//"
    "■レスポンス/No,項目名,物理名,型,必須/1,名前,name,string,○/2,年齢,age,integer,//"
    "■ステータス/コード,意味/200,OK//改訂履歴/版,内容/1,初版"
)


def by_profile(workspace, old, new, *options, profile="api"):
    return diff_books(workspace, {"API": old}, {"API": new}, "--type", profile, *options)


def breaking(ran):
    return [
        (f["rule_id"], f["actual"]) for f in ran.findings if f["message"].startswith("Breaking")
    ]


@pytest.mark.parametrize(
    ("name", "count", "broken"), [("api", 8, 4), ("batch", 4, 0), ("if", 4, 3)]
)
def test_the_sample_pairs(workspace, name, count, broken):
    before, after = (f"Specs/{name}_v{version}.xlsx" for version in (1, 2))
    ran = workspace.make(specs.files()).sayso(
        "design-diff", "excel", "--type", name, "--before", before, "--after", after
    )
    assert (len(told(ran)), ran.data["differences"], ran.data["breaking"]) == (count, count, broken)


@pytest.mark.parametrize("design", [ENGLISH, JAPANESE], ids=["en", "ja"])
@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("GET", "POST", ("value_changed", "POST")),
        ("users", "people", ("value_changed", "people")),
        ("integer", "string", ("cell_changed", "string")),
        ("age,", "years,", ("row_removed", "")),
    ],
)
def test_breaking_changes_say_what_callers_must_do(workspace, design, old, new, expected):
    ran = by_profile(workspace, design, design.replace(old, new))
    assert breaking(ran) == [expected]
    assert ran.findings[0]["suggestion"].startswith("Callers must")
    assert "profile.not_found" not in ran.rules


@pytest.mark.parametrize(
    ("row", "breaks"),
    [
        ("name,string,No/page,integer,Yes", 1),
        ("name,string,No/page,integer,No", 0),
        ("name,string,Yes", 1),
    ],
)
def test_a_request_field_breaks_callers_when_it_becomes_required(workspace, row, breaks):
    ran = by_profile(workspace, ENGLISH, ENGLISH.replace("name,string,No", row))
    assert (ran.data["differences"], ran.data["breaking"]) == (1, breaks)


def test_a_removed_api_is_breaking(workspace):
    old = {"A": ENGLISH, "B": ENGLISH.replace("U-1", "U-2")}
    ran = diff_books(workspace, old, {"A": ENGLISH}, "--type", "api")
    assert breaking(ran) == [("sheet_removed", "")]


def test_changes_outside_the_profile_are_still_reported(workspace):
    ran = by_profile(workspace, ENGLISH, ENGLISH.replace("Platform team", "Platform group"))
    assert [(f["rule_id"], f["location"]) for f in ran.findings] == [("value_changed", "API!B4")]


def test_what_is_not_found_says_what_was_seen(workspace):
    design = JAPANESE.replace("パス", "宛先")
    ran = by_profile(workspace, design, design, "--fail-on-diff")
    assert (ran.code, ran.rules) == (0, ["profile.not_found"] * 2)
    assert ran.findings[0]["field"] == "path"
    assert "宛先" in ran.findings[0]["actual"]


PROFILE = """
tables:
  prices: {titles: 단가표, key: item, columns: {item: 품목, price: 단가}}
breaking:
  - {of: prices, change: cell_changed, column: price, suggestion: "{name}: 견적을 {new}원으로"}
"""


def test_a_profile_of_ones_own(workspace):
    workspace.make({"profiles/price.yaml": PROFILE})
    old, new = (f"단가표/품목,단가/사과,{price}" for price in (100, 120))
    ran = by_profile(workspace, old, new, "--config-dir", "profiles", profile="price")
    assert [item["suggestion"] for item in ran.findings] == ["사과: 견적을 120원으로"]


@pytest.mark.parametrize(
    ("text", "name", "hint"),
    [
        (PROFILE, "prise", "price"),
        (PROFILE.replace("key: item", "key: iten"), "price", "item"),
        (PROFILE.replace("titles", "title"), "price", "titles"),
    ],
)
def test_a_mistake_about_a_profile_names_the_fix(workspace, text, name, hint):
    workspace.make({"profiles/price.yaml": text})
    ran = by_profile(workspace, "a", "b", "--config-dir", "profiles", profile=name)
    assert ran.code == 2
    assert hint in ran.findings[0]["suggestion"]


def test_a_folder_of_profiles_needs_no_type(workspace):
    workspace.make({"profiles/price.yaml": PROFILE})
    old, new = (f"단가표/품목,단가/사과,{price}" for price in (100, 120))
    ran = by_profile(workspace, old, new, "--config-dir", "profiles", profile="")
    assert [item["suggestion"] for item in ran.findings] == ["사과: 견적을 120원으로"]
