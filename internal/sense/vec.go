package sense

import "math"

// Vec is a point or a direction. It converts to and from flow.Vec.
type Vec struct{ X, Y float64 }

// Add returns the sum.
func (v Vec) Add(o Vec) Vec { return Vec{v.X + o.X, v.Y + o.Y} }

// Sub returns the difference.
func (v Vec) Sub(o Vec) Vec { return Vec{v.X - o.X, v.Y - o.Y} }

// Neg returns the opposite.
func (v Vec) Neg() Vec { return Vec{-v.X, -v.Y} }

// Mult returns v scaled by a factor.
func (v Vec) Mult(factor float64) Vec { return Vec{v.X * factor, v.Y * factor} }

// Dot returns the dot product.
func (v Vec) Dot(o Vec) float64 { return v.X*o.X + v.Y*o.Y }

// Cross returns the signed area of the parallelogram of v and o.
func (v Vec) Cross(o Vec) float64 { return v.X*o.Y - v.Y*o.X }

// Perp returns v after a quarter turn anticlockwise.
func (v Vec) Perp() Vec { return Vec{-v.Y, v.X} }

// ReversePerp returns v after a quarter turn clockwise.
func (v Vec) ReversePerp() Vec { return Vec{v.Y, -v.X} }

// Rotate turns v by the angle whose cosine and sine are given.
func (v Vec) Rotate(turn Vec) Vec { return Vec{v.X*turn.X - v.Y*turn.Y, v.X*turn.Y + v.Y*turn.X} }

// Unrotate undoes Rotate.
func (v Vec) Unrotate(turn Vec) Vec { return Vec{v.X*turn.X + v.Y*turn.Y, v.Y*turn.X - v.X*turn.Y} }

// LengthSq returns the square of the length.
func (v Vec) LengthSq() float64 { return v.Dot(v) }

// Length returns the length.
func (v Vec) Length() float64 { return math.Sqrt(v.Dot(v)) }

// Near reports whether two points are less than a distance apart.
func (v Vec) Near(o Vec, distance float64) bool { return v.Sub(o).LengthSq() < distance*distance }
