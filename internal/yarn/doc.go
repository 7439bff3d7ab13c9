// Package yarn reads files in the language of Yarn Spinner 3.
//
// [Parse] turns one file into a syntax tree in which everything has a start and an end. It goes on after a mistake, so
// a half-typed line leaves the rest of the file usable. Names and types belong to a whole project: package lower
// checks them, and turns the trees into the steps that YAML scripts are made of.
package yarn
