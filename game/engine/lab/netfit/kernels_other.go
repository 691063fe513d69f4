//go:build !amd64

package netfit

var fastest = &portable
