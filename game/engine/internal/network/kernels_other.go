//go:build !amd64

package network

var fastest = &portable
