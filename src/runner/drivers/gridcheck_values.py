"""The judges' nodes, and values to and from their JSON."""

from typing import Any, Dict, List

# A tree with more nodes than this has a cycle.
MOST_NODES = 1_000_000


class ListNode:
    def __init__(self, val: Any = 0, next: Any = None) -> None:
        self.val = val
        self.next = next


class TreeNode:
    def __init__(self, val: Any = 0, left: Any = None, right: Any = None) -> None:
        self.val = val
        self.left = left
        self.right = right


def new_node(kind: Any, value: int) -> Any:
    """A solution's own class may want its links too, or not even the value."""
    code = getattr(kind.__init__, "__code__", None)
    wanted = code.co_argcount - 1 if code else 0
    node = kind(*[value, None, None][: min(wanted, 2 if kind.__name__ == "ListNode" else 3)])
    node.val = value
    return node


def decode(value: Any, kind: str, scope: Dict[str, Any]) -> Any:
    """`kind` is as in `TreeNode[]`. The nodes are of the solution's own class, if it has one."""
    if kind.startswith(("TreeNode", "ListNode", "real")) and kind.endswith("[]"):
        return [decode(item, kind[:-2], scope) for item in value]
    if kind == "real":
        return float(value)
    if kind not in ("TreeNode", "ListNode"):
        return value
    nodes = [None if item is None else new_node(scope[kind], item) for item in value]
    if kind == "ListNode":
        for node, after in zip(nodes, nodes[1:] + [None]):
            node.next = after  # type: ignore[union-attr]
    else:
        children = iter(nodes[1:])
        for node in nodes:
            if node is not None:
                node.left, node.right = next(children, None), next(children, None)
    return nodes[0] if nodes else None


def encode(value: Any, wants_integers: bool) -> str:
    """What has no JSON is given as Python shows it."""
    if type(value) is int:
        return str(value)
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, (list, tuple)):
        return "[" + ",".join([encode(item, wants_integers) for item in value]) + "]"
    if isinstance(value, bool) and not wants_integers:
        return "true" if value else "false"
    if isinstance(value, int):
        return str(int(value))
    if wants_integers:
        return str(int(value)) if isinstance(value, float) and value.is_integer() else shown(value)
    if value is None:
        return "null"
    if isinstance(value, str):
        escaped = ("\\u%04x" % ord(c) if c < " " or c in '"\\' else c for c in value)
        return '"' + "".join(escaped) + '"'
    if hasattr(value, "left") and hasattr(value, "val"):
        return encode_tree(value)
    if hasattr(value, "next") and hasattr(value, "val"):
        return encode_list(value)
    # LeetCode takes a set, a deque or an iterator for a list.
    if hasattr(value, "__iter__") and not isinstance(value, dict):
        return encode(list(value), False)
    return shown(value)


def shown(value: Any) -> str:
    # An address would differ from run to run.
    text, has_address, _ = repr(value).partition(" at 0x")
    return text + ">" if has_address else text


def encode_list(node: Any) -> str:
    values: Dict[int, Any] = {}
    while node is not None:
        if id(node) in values:
            return "a list with a cycle"
        values[id(node)], node = node.val, node.next
    return encode(list(values.values()), False)


def encode_tree(root: Any) -> str:
    nodes: List[Any] = [root]
    for node in nodes:
        if len(nodes) > MOST_NODES:
            return "a tree with a cycle"
        if node is not None:
            nodes += node.left, node.right
    while nodes[-1] is None:
        nodes.pop()
    return encode([None if node is None else node.val for node in nodes], False)
