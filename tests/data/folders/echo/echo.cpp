class Echo {
    int offset;
public:
    Echo(int offset) : offset{offset} {}
    vector<long long> numbers(vector<long long>& longs) { for (auto& n : longs) n += offset; return longs; }
    double real(double x) const { return x; }
    bool truth(bool flag) { return flag; }
    vector<vector<char>> letters(const vector<vector<char>>& grid) { return grid; }
    vector<string> words(vector<string> texts) { return texts; }
    TreeNode* tree(TreeNode* root, int) { return new TreeNode(root->val, tree(root->left), tree(root->right)); }
    TreeNode* tree(TreeNode* root) { return root ? tree(root, 0) : nullptr; }
    ListNode* chain(ListNode* head) { return head ? new ListNode(head->val, chain(head->next)) : nullptr; }
    void clear() { offset = 0; }
};
