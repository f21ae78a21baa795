import io
import json

import pytest

from riflemen.host.json_stream import JsonStream


@pytest.mark.parametrize("before", [{}, {"title": '"]}', "open": []}])
@pytest.mark.parametrize("groups", [[], [[1]], [["]}", [2]], [{"a": None}]]])
@pytest.mark.parametrize("after", [{}, {"count": 2**70, "complete": False}])
def test_it_writes_what_json_would(before, groups, after):
    out = io.StringIO()
    stream = JsonStream(out, before, "list")
    for group in groups:
        stream.add(*map(json.dumps, group))
    stream.close(**after)
    members = [member for group in groups for member in group]
    assert out.getvalue() == json.dumps({**before, "list": members, **after}) + "\n"
