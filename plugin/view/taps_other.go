//go:build !js

package view

// appendMissedTaps appends nothing: only a browser tells of fingers that come and go between two ticks.
func appendMissedTaps(touches []Touch) []Touch { return touches }
