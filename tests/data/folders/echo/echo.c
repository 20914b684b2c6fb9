typedef struct { int offset; } Echo;

Echo* echoCreate(int offset) { Echo* obj = malloc(sizeof *obj); obj->offset = offset; return obj; }
long long* echoNumbers(Echo* obj, long long* longs, int longsSize, int* retSize) {
    for (int i = 0; i < longsSize; i++) longs[i] += obj->offset;
    *retSize = longsSize;
    return longs;
}
double echoReal(Echo* obj, double x) { return x; }
bool echoTruth(Echo* obj, bool flag) { return flag; }
char** echoLetters(Echo* obj, char** grid, int gridSize, int* gridColSize, int* retSize, int** retColSize) {
    *retSize = gridSize;
    *retColSize = gridColSize;
    return grid;
}
char** echoWords(Echo* obj, char** texts, int textsSize, int* retSize) { *retSize = textsSize; return texts; }
struct TreeNode* echoTree(Echo* obj, struct TreeNode* root) {
    if (!root) return NULL;
    struct TreeNode* copy = malloc(sizeof *copy);
    *copy = (struct TreeNode){.val = root->val, .left = echoTree(obj, root->left), .right = echoTree(obj, root->right)};
    return copy;
}
struct ListNode* echoChain(Echo* obj, struct ListNode* head) { return head; }
void echoClear(Echo* obj) { obj->offset = 0; }
void echoFree(Echo* obj) { free(obj); }
