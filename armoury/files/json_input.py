"""Reading JSON that people may have edited, with refusals that give the place."""

import json
from collections import Counter
from decimal import Decimal
from typing import Any

from armoury.errors import ArmouryError, quoted


def parse_json(data: bytes) -> Any:
    """Numbers stay exact. A byte-order mark is no error."""
    if not data.strip(b" \t\r\n\xef\xbb\xbf"):
        raise ArmouryError("The file is empty.")
    try:
        return json.loads(
            data, parse_float=Decimal, parse_constant=_refuse, object_pairs_hook=_object
        )
    except json.JSONDecodeError as error:
        cut = error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated")
        cause = (
            "the file stops short, as if it was cut off"
            if cut
            else f"this is not valid JSON ({error.msg})"
        )
        raise ArmouryError(f"Line {error.lineno}, column {error.colno}: {cause}.") from error
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ArmouryError(f"Line {line} is not UTF-8 text. Save the file as UTF-8.") from error
    except RecursionError as error:
        raise ArmouryError("Its brackets nest far deeper than any real file's.") from error
    except ArmouryError:
        raise
    except (ValueError, ArithmeticError) as error:
        raise ArmouryError("It holds a number that is far too large.") from error


def _refuse(constant: str) -> None:
    raise ArmouryError(f"It holds {constant} where a number should be.")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    if len(result) < len(pairs):
        repeated = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise ArmouryError(
            f"The key {quoted(repeated)} stands twice in one object, so one would be lost."
        )
    return result
