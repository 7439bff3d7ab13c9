package core

import "github.com/stagecraft/stagecraft/flow"

// noWorld is a World in which nothing happens.
type noWorld struct{}

// Create does nothing.
func (noWorld) Create(flow.EntityID, *Template, Pose) {}

// Destroy does nothing.
func (noWorld) Destroy(flow.EntityID) {}

// Refresh does nothing.
func (noWorld) Refresh(flow.EntityID) {}

// Pose returns the origin.
func (noWorld) Pose(flow.EntityID) Pose { return Pose{} }

// Teleport does nothing.
func (noWorld) Teleport(flow.EntityID, flow.Vec) {}

// Push does nothing.
func (noWorld) Push(flow.EntityID, flow.Vec) {}

// Walk never arrives.
func (noWorld) Walk(flow.EntityID, flow.Vec, float64, bool) bool { return false }

// Drive does nothing.
func (noWorld) Drive(flow.EntityID, Pose, bool) {}

// Release does nothing.
func (noWorld) Release(flow.EntityID) {}
