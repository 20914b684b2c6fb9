var Echo = function (offset) { this.offset = offset; };
Echo.prototype.numbers = function (longs) { return longs.map((n) => n + this.offset); };
for (const name of ["real", "truth", "letters", "words"]) Echo.prototype[name] = (value) => value;
Echo.prototype.tree = function (root) { return root && new TreeNode(root.val, this.tree(root.left), this.tree(root.right)); };
Echo.prototype.chain = function (head) { return head && new ListNode(head.val, this.chain(head.next)); };
Echo.prototype.clear = function () { this.offset = 0; };
