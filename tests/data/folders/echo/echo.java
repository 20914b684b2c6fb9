class Echo {
    private int offset;
    public Echo(int offset) { this.offset = offset; }
    public long[] numbers(long[] longs) { return Arrays.stream(longs).map(n -> n + offset).toArray(); }
    public double real(double x) { return x; }
    public boolean truth(boolean flag) { return flag; }
    public char[][] letters(char[][] grid) { return grid; }
    public List<String> words(List<String> texts) { return texts; }
    public TreeNode tree(TreeNode root) { return root == null ? null : new TreeNode(root.val, tree(root.left), tree(root.right)); }
    public ListNode chain(ListNode head) { return head == null ? null : new ListNode(head.val, chain(head.next)); }
    public void clear() { offset = 0; }
}
