// The AVX2 versions of the functions in kernels.go, which say what each has to give. A vector is four registers, and a
// lineVector two.

#include "go_asm.h"
#include "textflag.h"

#define MAX_FEATURE ·kernelConstants+0(SB)
#define LEAST_GRADIENT ·kernelConstants+4(SB)

// ALL_LINES is the size of a lineVectors.
#define ALL_LINES (board_products-board_lineSums)

// PARTNERS is the order in which VPERMILPS exchanges each channel with its partner.
#define PARTNERS $0xb1

// FOUR applies a macro to each quarter of a vector, and its register.
#define FOUR(macro, r0, r1, r2, r3) \
	macro(0, r0)  \
	macro(32, r1) \
	macro(64, r2) \
	macro(96, r3)

#define FOUR_DIRECTIONS(macro) \
	macro(0, R8)  \
	macro(1, R9)  \
	macro(2, R10) \
	macro(3, R11)

// REPEAT begins a loop that runs CX times, and AGAIN ends it.
#define REPEAT(top, done) \
	TESTQ CX, CX \
	JEQ   done   \
top:

#define AGAIN(top, done) \
	DECQ CX  \
	JNE  top \
done:

// In the loops over points, SI is the point, DI the board, BX its gradient and DX the rows.
#define FIND_ROW(direction, row) \
	MOVL (point_rows+4*direction)(SI), row \
	SHLQ $7, row                           \
	ADDQ DX, row

// FIND_LINE leaves the offset of a line's lineVector in AX.
#define FIND_LINE(direction) \
	MOVL (point_lines+4*direction)(SI), AX \
	SHLQ $6, AX

#define SUM_ROWS(offset, sum) \
	VMOVUPS offset(R8), sum       \
	VADDPS  offset(R9), sum, sum  \
	VADDPS  offset(R10), sum, sum \
	VADDPS  offset(R11), sum, sum

// CLIP takes the greatest feature in Y14, and 0 in Y15.
#define CLIP(r) \
	VMAXPS Y15, r, r \
	VMINPS Y14, r, r

#define ADD_TO(r, address) \
	VADDPS  address, r, Y7 \
	VMOVUPS Y7, address

#define ADD_ACROSS(address) \
	VEXTRACTF128 $1, Y0, X1      \
	VADDPS       X1, X0, X0      \
	VMOVHLPS     X0, X0, X1      \
	VADDPS       X1, X0, X0      \
	VMOVSHDUP    X0, X1          \
	VADDSS       X1, X0, X0      \
	VADDSS       address, X0, X0 \
	VMOVSS       X0, address

#define ZERO(offset, r) VXORPS r, r, r

#define FORWARD_POINT(offset, sum) \
	SUM_ROWS(offset, Y0)                    \
	CLIP(Y0)                                \
	VMOVUPS Y0, (point_features+offset)(SI) \
	VADDPS  Y0, sum, sum

#define FORWARD_HALF(direction, row, offset, all) \
	VADDPS  (192+offset)(row), all, Y0                       \
	CLIP(Y0)                                                 \
	VMOVUPS Y0, (point_lineFeatures+64*direction+offset)(SI) \
	ADD_TO(Y0, (board_lineSums+offset)(DI)(AX*1))

#define FORWARD_LINE(direction, row) \
	FIND_LINE(direction)                \
	FORWARD_HALF(direction, row, 0, Y2) \
	FORWARD_HALF(direction, row, 32, Y3)

#define ADD_TO_SUMS(offset, r) ADD_TO(r, (board_sums+offset)(DI))
#define ADD_TO_PRODUCTS(offset, r) ADD_TO(r, (board_products+offset)(DI))

#define MULTIPLY(offset, products, squares) \
	VMOVUPS     (board_lineSums+offset)(DI)(AX*1), Y0 \
	VPERMILPS   PARTNERS, Y0, Y1                      \
	VFMADD231PS Y0, Y1, products                      \
	VFMADD231PS Y0, Y0, squares

// func forwardAVX2(b *board, points []point, rows []vector)
TEXT ·forwardAVX2(SB), NOSPLIT, $0-56
	MOVQ         b+0(FP), DI
	MOVQ         points_base+8(FP), SI
	MOVQ         points_len+16(FP), CX
	MOVQ         rows_base+32(FP), DX
	VBROADCASTSS MAX_FEATURE, Y14
	VXORPS       Y15, Y15, Y15
	FOUR(ZERO, Y8, Y9, Y10, Y11)

	REPEAT(point, done)
	FOUR_DIRECTIONS(FIND_ROW)
	FOUR(FORWARD_POINT, Y8, Y9, Y10, Y11)
	SUM_ROWS(128, Y2)
	SUM_ROWS(160, Y3)
	VMINPS Y14, Y2, Y2
	VMINPS Y14, Y3, Y3
	FOUR_DIRECTIONS(FORWARD_LINE)
	ADDQ   $point__size, SI
	AGAIN(point, done)

	FOUR(ADD_TO_SUMS, Y8, Y9, Y10, Y11)
	FOUR(ZERO, Y8, Y9, Y10, Y11)
	XORL AX, AX

line:
	MULTIPLY(0, Y8, Y10)
	MULTIPLY(32, Y9, Y11)
	ADDQ $64, AX
	CMPQ AX, $ALL_LINES
	JNE  line
	FOUR(ADD_TO_PRODUCTS, Y8, Y9, Y10, Y11)
	VZEROUPPER
	RET

#define WEIGH(offset) \
	VPERMILPS PARTNERS, (board_lineSums+offset)(DI)(AX*1), Y0 \
	VMULPS    (board_lineWeights+offset)(DI), Y0, Y0          \
	VADDPS    (board_lineWeights+64+offset)(DI), Y0, Y0       \
	VMOVUPS   Y0, (board_byLine+offset)(DI)(AX*1)

#define SCORE_POINT(offset, sum) \
	VMOVUPS     (point_features+offset)(SI), Y2 \
	VFMADD231PS (board_pointWeights+offset)(DI), Y2, sum

#define SCORE_LINE(direction, unused) \
	FIND_LINE(direction)                                     \
	VMOVUPS     (point_lineFeatures+64*direction)(SI), Y2    \
	VMOVUPS     (point_lineFeatures+64*direction+32)(SI), Y3 \
	VFMADD231PS board_byLine(DI)(AX*1), Y2, Y0               \
	VFMADD231PS (board_byLine+32)(DI)(AX*1), Y3, Y1

// func scoreAVX2(b *board, points []point, logits []float32)
TEXT ·scoreAVX2(SB), NOSPLIT, $0-56
	MOVQ b+0(FP), DI
	MOVQ points_base+8(FP), SI
	MOVQ points_len+16(FP), CX
	MOVQ logits_base+32(FP), R12
	XORL AX, AX

line:
	WEIGH(0)
	WEIGH(32)
	ADDQ $64, AX
	CMPQ AX, $ALL_LINES
	JNE  line

	REPEAT(point, done)
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	FOUR(SCORE_POINT, Y0, Y1, Y0, Y1)
	FOUR_DIRECTIONS(SCORE_LINE)
	VADDPS Y1, Y0, Y0
	ADD_ACROSS((R12))
	ADDQ   $point__size, SI
	ADDQ   $4, R12
	AGAIN(point, done)

	VZEROUPPER
	RET

// From here on, Y13 has the gradient of the point's logit.
#define UNSCORE_POINT(offset, sum) VFMADD231PS (point_features+offset)(SI), Y13, sum

#define UNSCORE_HALF(direction, offset) \
	VMULPS (point_lineFeatures+64*direction+offset)(SI), Y13, Y0 \
	ADD_TO(Y0, (board_byLine+offset)(BX)(AX*1))

#define UNSCORE_LINE(direction, unused) \
	FIND_LINE(direction)       \
	UNSCORE_HALF(direction, 0) \
	UNSCORE_HALF(direction, 32)

#define ADD_TO_POINT_WEIGHTS(offset, r) ADD_TO(r, (board_pointWeights+offset)(BX))
#define ADD_TO_LINE_WEIGHTS(offset, r) ADD_TO(r, (board_lineWeights+offset)(BX))

// FACTORS gives what a line's gradient has for each of its partner's sum, and of its own.
#define FACTORS(offset, partner, own) \
	VPERMILPS PARTNERS, (board_products+offset)(BX), partner \
	VADDPS    (board_products+offset)(BX), partner, partner  \
	VMOVUPS   (board_products+64+offset)(BX), own            \
	VADDPS    own, own, own

#define UNWEIGH(offset, multiples, constants, partner, own) \
	VMOVUPS     (board_lineSums+offset)(DI)(AX*1), Y0  \
	VPERMILPS   PARTNERS, Y0, Y1                       \
	VMOVUPS     (board_byLine+offset)(BX)(AX*1), Y2    \
	VFMADD231PS Y1, Y2, multiples                      \
	VADDPS      Y2, constants, constants               \
	VMULPS      (board_lineWeights+offset)(DI), Y2, Y2 \
	VPERMILPS   PARTNERS, Y2, Y2                       \
	VFMADD231PS Y1, partner, Y2                        \
	VFMADD231PS Y0, own, Y2                            \
	VMOVUPS     Y2, (board_lineSums+offset)(BX)(AX*1)

// func unscoreAVX2(b, gb *board, points []point, logits []float32)
TEXT ·unscoreAVX2(SB), NOSPLIT, $0-64
	MOVQ b+0(FP), DI
	MOVQ gb+8(FP), BX
	MOVQ points_base+16(FP), SI
	MOVQ points_len+24(FP), CX
	MOVQ logits_base+40(FP), R12
	FOUR(ZERO, Y8, Y9, Y10, Y11)

	REPEAT(point, done)
	VBROADCASTSS (R12), Y13
	FOUR(UNSCORE_POINT, Y8, Y9, Y10, Y11)
	FOUR_DIRECTIONS(UNSCORE_LINE)
	ADDQ         $point__size, SI
	ADDQ         $4, R12
	AGAIN(point, done)

	FOUR(ADD_TO_POINT_WEIGHTS, Y8, Y9, Y10, Y11)
	FOUR(ZERO, Y8, Y9, Y10, Y11)
	FACTORS(0, Y3, Y4)
	FACTORS(32, Y5, Y6)
	XORL AX, AX

line:
	UNWEIGH(0, Y8, Y10, Y3, Y4)
	UNWEIGH(32, Y9, Y11, Y5, Y6)
	ADDQ $64, AX
	CMPQ AX, $ALL_LINES
	JNE  line
	FOUR(ADD_TO_LINE_WEIGHTS, Y8, Y9, Y10, Y11)
	VZEROUPPER
	RET

// UNLESS_CLIPPED clears a gradient where its feature is 0 or the greatest. 4 is the comparison "not equal".
#define UNLESS_CLIPPED(feature, gradient) \
	VMOVUPS feature, Y1            \
	VCMPPS  $4, Y15, Y1, Y4        \
	VCMPPS  $4, Y14, Y1, Y1        \
	VANDPS  Y4, gradient, gradient \
	VANDPS  Y1, gradient, gradient

#define ADD_TO_ROWS(offset, r) \
	ADD_TO(r, offset(R8))  \
	ADD_TO(r, offset(R9))  \
	ADD_TO(r, offset(R10)) \
	ADD_TO(r, offset(R11))

#define BACKWARD_POINT(offset, r) \
	VMOVUPS     (board_sums+offset)(BX), r              \
	VFMADD231PS (board_pointWeights+offset)(DI), Y13, r \
	UNLESS_CLIPPED((point_features+offset)(SI), r)      \
	ADD_TO_ROWS(offset, r)

#define BACKWARD_HALF(direction, row, offset, all) \
	VMOVUPS     (board_lineSums+offset)(BX)(AX*1), Y0                \
	VFMADD231PS (board_byLine+offset)(DI)(AX*1), Y13, Y0             \
	UNLESS_CLIPPED((point_lineFeatures+64*direction+offset)(SI), Y0) \
	VADDPS      Y0, all, all                                         \
	ADD_TO(Y0, (192+offset)(row))

#define BACKWARD_LINE(direction, row) \
	FIND_LINE(direction)                 \
	BACKWARD_HALF(direction, row, 0, Y2) \
	BACKWARD_HALF(direction, row, 32, Y3)

// func backwardAVX2(b, gb *board, points []point, logits []float32, rows []vector)
TEXT ·backwardAVX2(SB), NOSPLIT, $0-88
	MOVQ         b+0(FP), DI
	MOVQ         gb+8(FP), BX
	MOVQ         points_base+16(FP), SI
	MOVQ         points_len+24(FP), CX
	MOVQ         logits_base+40(FP), R12
	MOVQ         rows_base+64(FP), DX
	VBROADCASTSS MAX_FEATURE, Y14
	VXORPS       Y15, Y15, Y15

	REPEAT(point, done)
	VBROADCASTSS (R12), Y13
	FOUR_DIRECTIONS(FIND_ROW)
	FOUR(BACKWARD_POINT, Y0, Y0, Y0, Y0)
	VXORPS       Y2, Y2, Y2
	VXORPS       Y3, Y3, Y3
	FOUR_DIRECTIONS(BACKWARD_LINE)
	ADD_TO_ROWS(128, Y2)
	ADD_TO_ROWS(160, Y3)
	ADDQ         $point__size, SI
	ADDQ         $4, R12
	AGAIN(point, done)

	VZEROUPPER
	RET

#define LOAD(offset, r) VMOVUPS offset(DI), r
#define STORE(offset, r) VMOVUPS r, offset(DI)
#define DENSE(offset, sum) VFMADD231PS offset(DX), Y13, sum

// func denseAVX2(out *vector, in []float32, weights []vector)
TEXT ·denseAVX2(SB), NOSPLIT, $0-56
	MOVQ out+0(FP), DI
	MOVQ in_base+8(FP), SI
	MOVQ in_len+16(FP), CX
	MOVQ weights_base+32(FP), DX
	FOUR(LOAD, Y8, Y9, Y10, Y11)

	REPEAT(input, done)
	VBROADCASTSS (SI), Y13
	FOUR(DENSE, Y8, Y9, Y10, Y11)
	ADDQ         $4, SI
	ADDQ         $128, DX
	AGAIN(input, done)

	FOUR(STORE, Y8, Y9, Y10, Y11)
	VZEROUPPER
	RET

#define UNDENSE(offset, gradient) \
	VFMADD231PS offset(DX), gradient, Y0 \
	VMULPS      Y13, gradient, Y2        \
	ADD_TO(Y2, offset(BX))

// func undenseAVX2(gOut *vector, in, gIn []float32, weights, gWeights []vector)
TEXT ·undenseAVX2(SB), NOSPLIT, $0-104
	MOVQ gOut+0(FP), DI
	MOVQ in_base+8(FP), SI
	MOVQ in_len+16(FP), CX
	MOVQ gIn_base+32(FP), R12
	MOVQ weights_base+56(FP), DX
	MOVQ gWeights_base+80(FP), BX
	FOUR(LOAD, Y8, Y9, Y10, Y11)

	REPEAT(input, done)
	VBROADCASTSS (SI), Y13
	VXORPS       Y0, Y0, Y0
	FOUR(UNDENSE, Y8, Y9, Y10, Y11)
	ADD_ACROSS((R12))
	ADDQ         $4, SI
	ADDQ         $4, R12
	ADDQ         $128, DX
	ADDQ         $128, BX
	AGAIN(input, done)

	VZEROUPPER
	RET

#define ADD(offset, r) \
	VMOVUPS offset(SI), r \
	ADD_TO(r, offset(DI))

// func addAVX2(sums, terms []vector)
TEXT ·addAVX2(SB), NOSPLIT, $0-48
	MOVQ sums_base+0(FP), DI
	MOVQ sums_len+8(FP), CX
	MOVQ terms_base+24(FP), SI

	REPEAT(vector, done)
	FOUR(ADD, Y0, Y0, Y0, Y0)
	ADDQ $128, SI
	ADDQ $128, DI
	AGAIN(vector, done)

	VZEROUPPER
	RET

// func clampAVX2(values []vector, limit float32)
TEXT ·clampAVX2(SB), NOSPLIT, $0-28
	MOVQ         values_base+0(FP), DI
	MOVQ         values_len+8(FP), CX
	SHLQ         $2, CX
	VBROADCASTSS limit+24(FP), Y14
	VXORPS       Y15, Y15, Y15
	VSUBPS       Y14, Y15, Y15

	REPEAT(quarter, done)
	LOAD(0, Y0)
	CLIP(Y0)
	STORE(0, Y0)
	ADDQ $32, DI
	AGAIN(quarter, done)

	VZEROUPPER
	RET

// REMEMBER moves a running mean towards a new value, and leaves it in Y2.
#define REMEMBER(value, memory, means) \
	VMOVUPS     (means)(AX*1), Y2 \
	VSUBPS      value, Y2, Y2     \
	VFMADD213PS value, memory, Y2 \
	VMOVUPS     Y2, (means)(AX*1)

// func adamAVX2(values, gradients, means, squares []vector, step *adamStep)
TEXT ·adamAVX2(SB), NOSPLIT, $0-104
	MOVQ         values_base+0(FP), DI
	MOVQ         values_len+8(FP), CX
	SHLQ         $2, CX
	MOVQ         gradients_base+24(FP), SI
	MOVQ         means_base+48(FP), R8
	MOVQ         squares_base+72(FP), R9
	MOVQ         step+96(FP), DX
	VBROADCASTSS adamStep_rate(DX), Y8
	VBROADCASTSS adamStep_keep(DX), Y9
	VBROADCASTSS adamStep_gradientScale(DX), Y10
	VBROADCASTSS adamStep_epsilon(DX), Y11
	VBROADCASTSS adamStep_meanMemory(DX), Y12
	VBROADCASTSS adamStep_squareMemory(DX), Y13
	VBROADCASTSS LEAST_GRADIENT, Y14
	VXORPS       Y15, Y15, Y15
	XORL         AX, AX

	REPEAT(quarter, done)
	VMOVUPS     (SI)(AX*1), Y0
	VMOVUPS     Y15, (SI)(AX*1)
	VFMADD213PS Y14, Y10, Y0
	REMEMBER(Y0, Y12, R8)
	VMULPS      Y8, Y2, Y1
	VMULPS      Y0, Y0, Y0
	REMEMBER(Y0, Y13, R9)
	VSQRTPS     Y2, Y2
	VADDPS      Y11, Y2, Y2
	VDIVPS      Y2, Y1, Y1
	VFMSUB231PS (DI)(AX*1), Y9, Y1
	VMOVUPS     Y1, (DI)(AX*1)
	ADDQ        $32, AX
	AGAIN(quarter, done)

	VZEROUPPER
	RET
