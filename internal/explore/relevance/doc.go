// Package relevance works out which parts of a game can affect a goal, so that a search may leave out the rest.
//
// A [Model] is a graph in which an edge means "depends on". Its nodes are facts, such as a variable or whether an entity
// exists, and the places of scripts. A fact depends on the places that change it. A place depends on the facts that it
// reads, and on all that decides whether and when it is reached. A [Slice] is everything that some nodes lead to.
//
// The graph errs on one side only: where the scripts do not tell, as with a computed name, everything of that kind
// counts. It holds no model of what a step does, only of what it may touch, which comes from the index.
package relevance
