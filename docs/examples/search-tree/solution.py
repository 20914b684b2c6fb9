"""Wrong: it compares a node with its children, but not with what is below them."""


class Solution:
    def isSearchTree(self, root: Optional[TreeNode]) -> bool:
        if root is None:
            return True
        left_fits = root.left is None or root.left.val < root.val
        right_fits = root.right is None or root.val < root.right.val
        return left_fits and right_fits and all(map(self.isSearchTree, (root.left, root.right)))
