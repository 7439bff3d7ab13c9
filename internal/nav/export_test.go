package nav

// WithoutClearance returns a copy of the mesh whose paths touch the solids, so that a test can tell their exact length.
func (m *Mesh) WithoutClearance() *Mesh {
	tight := m.With()
	tight.roomy = m.With()
	return tight
}
