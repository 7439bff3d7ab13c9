package digest

// ID mixes numbers into one that is as good as unique, and is not 0.
func ID(numbers ...uint64) uint64 {
	var id uint64
	for _, n := range numbers {
		id = (id ^ n + 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9
		id ^= id >> 29
	}
	return max(id, 1)
}
