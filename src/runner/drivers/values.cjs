// The judges' nodes, and values to and from their JSON.
"use strict";

const util = require("util");

// A result with more nodes than this has a cycle.
const MOST_NODES = 1000000;

function ListNode(val = 0, next = null) {
  this.val = val;
  this.next = next;
}

function TreeNode(val = 0, left = null, right = null) {
  this.val = val;
  this.left = left;
  this.right = right;
}

/** `kind` is as in `TreeNode[]`. `classes` has the solution's own nodes, or else ours. */
function decode(value, kind, classes) {
  if (!kind.includes("Node")) return value;
  if (kind.endsWith("[]")) return value.map((item) => decode(item, kind.slice(0, -2), classes));
  const node = (val, links) => Object.assign(new classes[kind](val), { val }, links);
  if (kind === "ListNode") return value.reduceRight((next, item) => node(item, { next }), null);
  const nodes = value.map((item) => (item === null ? null : node(item)));
  let next = 1;
  for (const node of nodes.filter(Boolean)) {
    node.left = nodes[next++] || null;
    node.right = nodes[next++] || null;
  }
  return nodes[0] || null;
}

/** What has no JSON is given as Node shows it. */
function encode(value) {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return `[${Array.from(value, encode)}]`;
  if (typeof value === "number" || typeof value === "bigint") return String(value);
  if (typeof value === "string") return JSON.stringify(value);
  if (!value || typeof value !== "object" || !("val" in value)) return util.inspect(value, { breakLength: Infinity });
  const [nodes, isTree] = [[value], "left" in value];
  for (const node of nodes) {
    if (nodes.length > MOST_NODES) return `a ${isTree ? "tree" : "list"} with a cycle`;
    if (node && isTree) nodes.push(node.left, node.right);
    else if (node) nodes.push(node.next);
  }
  while (!nodes[nodes.length - 1]) nodes.pop();
  return encode(nodes.map((node) => (node ? node.val : null)));
}

module.exports = { nodes: { ListNode, TreeNode }, decode, encode };
