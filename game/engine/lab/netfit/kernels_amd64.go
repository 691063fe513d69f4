package netfit

import "golang.org/x/sys/cpu"

var fastest = func() *kernels {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		return &kernels{forwardAVX2, scoreAVX2, unscoreAVX2, backwardAVX2, denseAVX2, undenseAVX2, addAVX2, clampAVX2, adamAVX2}
	}
	return &portable
}()

// kernelConstants has those that assembly cannot take from go_asm.h, which holds only whole numbers.
var kernelConstants = [...]float32{maxFeature, leastGradient} //nolint:unused // Only the assembly reads it.

//go:noescape
func forwardAVX2(b *board, points []point, rows []vector)

//go:noescape
func scoreAVX2(b *board, points []point, logits []float32)

//go:noescape
func unscoreAVX2(b, gb *board, points []point, logits []float32)

//go:noescape
func backwardAVX2(b, gb *board, points []point, logits []float32, rows []vector)

//go:noescape
func denseAVX2(out *vector, in []float32, weights []vector)

//go:noescape
func undenseAVX2(gOut *vector, in, gIn []float32, weights, gWeights []vector)

//go:noescape
func addAVX2(sums, terms []vector)

//go:noescape
func clampAVX2(values []vector, limit float32)

//go:noescape
func adamAVX2(values, gradients, means, squares []vector, step *adamStep)
