"""The server, driven by the official client."""

import os

import anyio
from mcp import Client, StdioServerParameters

from tests.support import SAYSO


def talk(workspace, conversation, *options):
    arguments = [*SAYSO[1:], "mcp", "--workspace", str(workspace.root), *options]
    server = StdioServerParameters(command=SAYSO[0], args=arguments, env=dict(os.environ))

    async def connected():
        async with Client(server) as client:
            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            await conversation(client, tools)

    anyio.run(connected)


def test_only_confirm_changes_files(workspace):
    many = {f"many/{number}.tmp": "" for number in range(250)}
    before = workspace.make({"a.txt": "안녕", ".env": "KEY=1"} | many).tree()
    (workspace.root.parent / "outside.txt").write_text("secret")

    async def conversation(client, tools):
        assert {"cat", "doc2md", "design_diff", "trash_restore", "confirm"} <= tools.keys()
        assert (
            "trash_empty" not in tools and "follow" not in tools["log"].input_schema["properties"]
        )
        assert tools["cat"].annotations.read_only_hint and tools["rm"].annotations.destructive_hint

        read = await client.call_tool("cat", {"path": "a.txt"})
        assert read.structured_content["data"]["output"] == "안녕"
        for values in ({"path": "../outside.txt"}, {"path": ".env"}, {"pth": "a.txt"}):
            refused = await client.call_tool("cat", values)
            assert refused.is_error and refused.structured_content["findings"][0]["suggestion"]

        for tool, values, advice in (
            ("rm", {"paths": "a.txt"}, "a list"),
            ("rm", {"older-than": "3d"}, "older_than"),
            ("confirm", {"plan_id": "0"}, "planId"),
            ("trash_empty", {}, "that it lists"),
        ):
            mistaken = await client.call_tool(tool, values)
            assert advice in mistaken.structured_content["findings"][0]["suggestion"]

        preview = (await client.call_tool("rm", {"paths": ["many/*"]})).structured_content["data"]
        assert (len(preview["changes"]), preview["changesTotal"]) == (200, 250)
        assert workspace.tree() == before
        first, second = [
            await client.call_tool("confirm", {"planId": preview["planId"]}) for _ in range(2)
        ]
        assert (first.is_error, second.is_error) == (False, True)
        assert "many/" in workspace.tree()

    talk(workspace, conversation)


def test_read_only_offers_nothing_that_changes_files(workspace):
    before = workspace.make({"a.txt": "same", "b.txt": "same"}).tree()

    async def conversation(client, tools):
        assert all(tool.annotations.read_only_hint for tool in tools.values())
        assert not tools.keys() & {"rm", "write", "confirm", "exec", "open", "undo"}
        assert not (await client.call_tool("duplicates", {})).is_error
        assert (await client.call_tool("duplicates", {"trash": True})).is_error
        assert (await client.call_tool("rm", {"paths": ["a.txt"]})).is_error

    talk(workspace, conversation, "--read-only")
    assert workspace.tree() == before
