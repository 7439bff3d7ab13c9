// Package dense treats a slice as a table by index that goes on with zeros past its end.
package dense

// Index is what tables are indexed by.
type Index interface{ ~int32 | ~uint32 }

// At returns a pointer to list[index], after lengthening the list if need be.
func At[T any, I Index](list *[]T, index I) *T {
	for int(index) >= len(*list) {
		var zero T
		*list = append(*list, zero)
	}
	return &(*list)[index]
}

// Get returns list[index], or zero outside the list.
func Get[T any, I Index](list []T, index I) (item T) {
	if i := uint(index); i < uint(len(list)) {
		return list[i]
	}
	return item
}

// Peek is Get for a large item, which it does not copy. Outside the list it returns zero, which nobody may change.
func Peek[T any, I Index](list []T, index I, zero *T) *T {
	if i := uint(index); i < uint(len(list)) {
		return &list[i]
	}
	return zero
}
