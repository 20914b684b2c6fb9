"""The reference: lists the values from left to right."""


def in_order(node):
    return [*in_order(node.left), node.val, *in_order(node.right)] if node else []


def is_search_tree(root):
    values = in_order(root)
    return all(one < other for one, other in zip(values, values[1:]))
