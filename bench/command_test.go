//go:build !js

package bench

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// BenchmarkCommand runs each command of the command line as a user does, on a small project and on ten times a big game.
func BenchmarkCommand(b *testing.B) {
	program := buildCommand(b)
	for _, size := range []struct {
		name     string
		chapters int
	}{{"small", 10}, {"large", 1000}} {
		folder := b.TempDir()
		check(b, os.CopyFS(folder, withScenarios(largeProject(size.chapters, true), 3)))
		for _, line := range []string{
			"check game", "check --json game", "test game", "test --cover game", "test --trace game", "test --restore-every-tick game",
			"draw game", "draw --format=dot game", "schema game", "objects game/world.tmx", "objects --json game/world.tmx",
		} {
			words := strings.Fields(line)
			b.Run(strings.Join(words[:len(words)-1], "")+"/"+size.name, func(b *testing.B) {
				for b.Loop() {
					command := exec.Command(program, words...)
					command.Dir = folder
					if out, err := command.CombinedOutput(); err != nil {
						b.Fatalf("%v: %.1000s", err, out)
					}
				}
			})
		}
	}
}

// buildCommand builds the command line, and returns its path.
func buildCommand(b *testing.B) string {
	program := filepath.Join(b.TempDir(), "stagecraft.exe")
	build := exec.Command("go", "build", "-o", program, "./cmd/stagecraft")
	build.Dir = ".."
	if out, err := build.CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	return program
}
