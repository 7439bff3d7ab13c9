// Package stage adds level scripting and cutscenes to a game, whatever it keeps its entities in.
package stage
