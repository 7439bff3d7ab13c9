package view

import "syscall/js"

// likelyDevice is what the player is taken to have before they have pressed anything. A browser knows whether its main
// pointer is a finger.
func likelyDevice() Device {
	window := js.Global()
	if window.Get("matchMedia").Truthy() && window.Call("matchMedia", "(pointer: coarse)").Get("matches").Bool() {
		return TouchScreen
	}
	return Keyboard
}
