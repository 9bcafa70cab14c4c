"""The server, driven by the official client."""

import os

import anyio
from mcp import Client, StdioServerParameters

from sayso.commands.framework import registry
from sayso.commands.framework.schemas import tool_name
from sayso.frontends.mcp_omissions import LEFT_OUT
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
        assert "trash_empty" not in tools
        assert tools["cat"].annotations.read_only_hint
        assert [name for name in tools if tools[name].annotations.destructive_hint] == ["confirm"]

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


def test_there_are_under_40_tools_and_one_that_is_left_out_names_its_stand_in(workspace):
    async def conversation(client, tools):
        assert len(tools) < 40
        for command, instead in LEFT_OUT.items():
            assert registry.find(command) and tool_name(command) not in tools
            assert not instead.isidentifier() or instead in tools
        refused = await client.call_tool("tree", {})
        assert refused.structured_content["findings"][0]["suggestion"] == "Use find."

    talk(workspace, conversation)


def test_a_routine_is_kept_and_run_with_a_confirm_for_each(workspace):
    workspace.make({"in/a.pdf": "a"})

    async def conversation(client, tools):
        async def confirmed(tool, values):
            before = workspace.tree()
            data = (await client.call_tool(tool, values)).structured_content["data"]
            assert data["changes"] and workspace.tree() == before
            assert not (await client.call_tool("confirm", {"planId": data["planId"]})).is_error

        await confirmed("rm", {"paths": ["in"], "kind": ["pdf"]})
        await client.call_tool("find", {})
        await confirmed("routine_save", {"name": "tidy"})
        listed = (await client.call_tool("routine_list", {})).structured_content["data"]
        assert "run: rm in" in listed["routines"][0]["text"]
        workspace.make({"in/b.pdf": "b"})
        assert (await client.call_tool("routine_run", {"name": "tidy", "yes": True})).is_error
        await confirmed("routine_run", {"name": "tidy"})
        await confirmed("routine_remove", {"name": "tidy"})

    talk(workspace, conversation)
    assert workspace.tree() == {"in/": "", "Routines/": ""}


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


def test_a_cancelled_confirm_stops_and_progress_is_sent(workspace):
    before = workspace.make({f"in/{n}.txt": str(n) for n in range(4_000)}).tree()
    counts = []

    async def conversation(client, _):
        shown = await client.call_tool("cp", {"paths": ["in/*"], "to": "out/"})
        values = {"planId": shown.structured_content["data"]["planId"]}
        with anyio.CancelScope() as waiting:

            async def watch(progress, total, message):
                counts.append(progress)
                if message == "Applying":
                    waiting.cancel()

            await client.call_tool("confirm", values, progress_callback=watch)
        await client.call_tool("history", {})
        workspace.sayso("mkdir", "in/later")  # waits for the lock, so the copying has ended
        assert len(list(workspace.root.glob("out/*"))) < 4_000

    talk(workspace, conversation)
    assert counts and counts == sorted(set(counts))
    workspace.ask("undo")
    workspace.ask("undo")
    assert workspace.tree() == before


def test_a_reply_is_capped_by_its_size(workspace):
    workspace.make({f"scans/a rather long name {n}.txt": "same" for n in range(1_500)})

    async def conversation(client, _):
        for values in ({}, {"trash": True}):
            reply = await client.call_tool("duplicates", values)
            data = reply.structured_content["data"]
            assert len(reply.content[0].text) < 60_000
            assert (data["extra"], data["entriesTotal"]) == (1_499, 1_500)
            assert reply.structured_content["findings"][-1]["rule_id"] == "output.capped"
        assert data["changesTotal"] == 1_499
        assert not (await client.call_tool("confirm", {"planId": data["planId"]})).is_error

    talk(workspace, conversation)
    assert len(workspace.tree()) == 1


def test_describe_names_mcp_only_for_what_it_lists(workspace):
    offered = {
        one["name"]: one["offeredTo"] for one in workspace.sayso("describe").data["commands"]
    }
    assert ("mcp" in offered["mv"], "mcp" in offered["cd"]) == (True, False)
