//go:build !js

package view

import "runtime"

// likelyDevice is what the player is taken to have before they have pressed anything.
func likelyDevice() Device {
	if runtime.GOOS == "android" || runtime.GOOS == "ios" {
		return TouchScreen
	}
	return Keyboard
}
