// Package conformance holds only tests. They show that a stage behaves the same on every kind of world that the
// module supports, with and without physics.
package conformance
