// Package assets holds the demo's story, map, pictures and sounds.
//
// The story is in council, and story.yaml is the place to start reading. The pause menu and the game's own words
// are in menu. The program in generate makes art and sound.
package assets

import "embed"

//go:generate go run ./generate

// FS holds the folders council, menu, art and sound.
//
//go:embed council menu art sound
var FS embed.FS
