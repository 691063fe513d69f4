package network

import (
	"golang.org/x/sys/cpu"

	"xobot/game/engine/internal/position"
)

// fastest heeds GODEBUG=cpu.avx2=off.
var fastest = func() *kernels {
	if cpu.X86.HasAVX2 && cpu.X86.HasBMI1 {
		return &kernels{refresh: refreshAVX2, dense: denseAVX2, dot: dotAVX2, addPolicy: addPolicyAVX2}
	}
	return &portable
}()

//go:noescape
func refreshAVX2(a *accumulator, rows *[Windows]Row, empty, covered *position.Set)

//go:noescape
func denseAVX2(out *[Width]int16, in []int16, weights []WeightPairs, biases *[Width]int32, floor int16)

//go:noescape
func dotAVX2(a, b *[Width]int16) int32

//go:noescape
func addPolicyAVX2(a *accumulator, weights *policyWeights, points *position.Set, scores *[256]int16)
