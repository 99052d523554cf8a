import asyncio
import os
import sys
from pathlib import Path

import pytest

import kgbuild
from kgbuild.query.service import Service
from tests.graph.records import graph_of, lines
from tests.query.firms import FIRMS

mcp = pytest.importorskip("mcp")


@pytest.fixture(scope="module")
def call():
    """`call("facts", name="Orlin")`: a tool's result, through the SDK's client."""
    from kgbuild.mcp.server import build

    graph = graph_of(*FIRMS)

    async def session(tool, arguments):
        async with mcp.Client(build(Service.of_graph(graph))) as client:
            return await client.call_tool(tool, arguments)

    return lambda tool, **arguments: asyncio.run(session(tool, arguments))


def test_the_command_serves_read_only_tools_over_its_pipes():
    Path("g.jsonl").write_text(lines(FIRMS), "utf-8")
    command = mcp.StdioServerParameters(
        command=sys.executable, args=["-m", "kgbuild", "mcp", "g.jsonl"], env=dict(os.environ)
    )

    async def session():
        async with mcp.Client(command) as client:
            asked = await client.call_tool("ask", {"question": "Who bought Keller Optics?"})
            return (await client.list_tools()).tools, asked.structured_content

    tools, found = asyncio.run(session())
    assert {t.name for t in tools} == {"search", "facts", "paths", "ask", "timeline", "sparql"}
    assert all(tool.annotations.read_only_hint and tool.output_schema for tool in tools)
    assert found["answers"] == kgbuild.ask("g.jsonl", "Who bought Keller Optics?")["answers"] != []


def test_pages_add_up_to_the_whole(call):
    items, offset = [], 0
    while offset is not None:
        page = call("facts", name="Orlin", offset=offset, limit=3).structured_content
        items, offset = items + page["items"], page["next_offset"]
    assert items == kgbuild.facts(graph_of(*FIRMS), "Orlin")
    assert [claim["fact"] for claim in items] == [True] * 6 + [False]


def test_search_paths_timeline_and_sparql(call):
    def items(tool, **arguments):
        return call(tool, **arguments).structured_content["items"]

    assert items("search", text="volterra")[0]["id"] == "voltera-systems"
    [path] = items("paths", name="Weber", other="Geneva")
    assert [step["to"]["label"] for step in path["steps"]] == ["Orlin Group plc", "Geneva"]
    assert items("timeline", name="Novak")[0]["end"] == "2018"
    query = "SELECT ?who { [rdfs:label ?who] rel:sued [] }"
    assert items("sparql", query=query) == [{"who": "Voltera Systems"}]


def test_an_unknown_name_is_an_error_that_says_so(call):
    result = call("facts", name="Siemens")
    assert result.is_error and 'no entity named "Siemens"' in result.content[0].text


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "ASK { ?s ?p ?o.service silent<URL>{} }",
        "PREFIX : <URL> ASK { SERVICE:x { ?s ?p ?o } }",
        "ASK { FILTER(1<2)SERVICE#>\n<URL> { ?s ?p ?o } }",
        "ASK { \\u0053ERVICE <URL> { ?s ?p ?o } }",
    ],
)
def test_service_makes_no_request(call, server, query):
    result = call("sparql", query=query.replace("URL", server.url))
    assert result.is_error and "SERVICE is refused" in result.content[0].text
    assert server.bodies == []


def test_the_word_service_is_otherwise_allowed(call):
    query = 'SELECT ?service { VALUES ?service { "SERVICE" } } # service'
    assert call("sparql", query=query).structured_content["items"] == [{"service": "SERVICE"}]
