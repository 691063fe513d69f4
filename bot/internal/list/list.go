// Package list has what package slices lacks. None of it changes the slice that it is given.
package list

import "slices"

// Map gives what a function makes of each item. The result is never nil.
func Map[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Filter gives the items that pass a test.
func Filter[S ~[]T, T any](items S, keep func(T) bool) S {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// Find gives the first item that passes a test, or the zero value.
func Find[T any](items []T, match func(T) bool) (found T) {
	if i := slices.IndexFunc(items, match); i >= 0 {
		return items[i]
	}
	return found
}

// UpTo gives the first items, but no more than most.
func UpTo[S ~[]T, T any](items S, most int) S { return items[:min(len(items), most)] }
