class Echo:
    def __init__(self, offset):
        self.offset = offset

    def numbers(self, longs):
        return [number + self.offset for number in longs]

    def clear(self):
        self.offset = 0

    def same(self, value):
        return value

    real = truth = letters = words = same

    def tree(self, root):
        return root and TreeNode(root.val, self.tree(root.left), self.tree(root.right))

    def chain(self, head):
        return head and ListNode(head.val, self.chain(head.next))
