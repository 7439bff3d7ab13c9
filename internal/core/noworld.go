package core

import "github.com/stagecraft/stagecraft/flow"

// NoWorld is a World in which nothing happens.
type NoWorld struct{}

// Create does nothing.
func (NoWorld) Create(flow.EntityID, *Template, Pose) {}

// Destroy does nothing.
func (NoWorld) Destroy(flow.EntityID) {}

// Refresh does nothing.
func (NoWorld) Refresh(flow.EntityID) {}

// Pose returns the origin.
func (NoWorld) Pose(flow.EntityID) Pose { return Pose{} }

// Teleport does nothing.
func (NoWorld) Teleport(flow.EntityID, flow.Vec) {}

// Push does nothing.
func (NoWorld) Push(flow.EntityID, flow.Vec) {}

// Walk never arrives.
func (NoWorld) Walk(flow.EntityID, flow.Vec, float64, bool) bool { return false }

// Drive does nothing.
func (NoWorld) Drive(flow.EntityID, Pose, bool) {}

// Release does nothing.
func (NoWorld) Release(flow.EntityID) {}
