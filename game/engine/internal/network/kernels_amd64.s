// The AVX2 versions of the functions in kernels.go, which say what each has to give.

#include "go_asm.h"
#include "textflag.h"

// In the loops over a set of points, DI is the accumulator, R8 the table of places, R9 the set, R10 the index of the
// set's word and R11 what is left of that word.
#define BEGIN_SET(word, done) \
	MOVQ  $-1, R10          \
word:                       \
	INCQ  R10               \
	CMPQ  R10, $4           \
	JEQ   done              \
	MOVQ  (R9)(R10*8), R11  \
	TESTQ R11, R11          \
	JEQ   word

// NEXT_POINT leaves the point in AX, the address of its place in R12, and that of its features in R13.
#define NEXT_POINT \
	TZCNTQ R11, R12          \
	MOVQ   R10, AX           \
	SHLQ   $6, AX            \
	ADDQ   R12, AX           \
	LEAQ   (AX)(AX*1), R12   \
	LEAQ   (R8)(R12*8), R12  \
	IMUL3Q $features__size, AX, R13 \
	ADDQ   DI, R13

#define END_SET(point, word) \
	BLSRQ R11, R11 \
	JNE   point    \
	JMP   word

// SET_POINT stores the point features in Y0, and adds their change to the sums in Y13 and Y14.
#define SET_POINT \
	VPSUBB       features_point(R13), Y0, Y1 \
	VMOVDQU      Y0, features_point(R13)     \
	VPMOVSXBW    X1, Y0                      \
	VEXTRACTI128 $1, Y1, X1                  \
	VPMOVSXBW    X1, Y1                      \
	VPADDW       Y0, Y13, Y13                \
	VPADDW       Y1, Y14, Y14

// SET_LINE stores the features in X0 for one direction, and adds their change to that line's sums.
#define SET_LINE(direction) \
	MOVWLZX   (place_lines+2*direction)(R12), AX         \
	VPSUBB    (features_lines+16*direction)(R13), X0, X1 \
	VMOVDQU   X0, (features_lines+16*direction)(R13)     \
	VPMOVSXBW X1, Y1                                     \
	VPADDW    accumulator_lines(DI)(AX*1), Y1, Y1        \
	VMOVDQU   Y1, accumulator_lines(DI)(AX*1)

// REFRESH_LINE takes the sum of AllLines in X2.
#define REFRESH_LINE(direction, row) \
	VPADDSB Row_OwnLine(SI)(row*1), X2, X0 \
	VPMAXSB X15, X0, X0                    \
	SET_LINE(direction)

// swapPairs has VPSHUFB exchange each 16-bit number with its neighbour.
DATA swapPairs<>+0(SB)/8, $0x0504070601000302
DATA swapPairs<>+8(SB)/8, $0x0d0c0f0e09080b0a
GLOBL swapPairs<>(SB), RODATA|NOPTR, $16

// func refreshAVX2(a *accumulator, rows *[Windows]Row, empty, covered *position.Set)
TEXT ·refreshAVX2(SB), NOSPLIT, $0-32
	MOVQ    a+0(FP), DI
	MOVQ    rows+8(FP), SI
	MOVQ    empty+16(FP), R9
	LEAQ    ·places(SB), R8
	VPXOR   Y15, Y15, Y15
	VMOVDQU accumulator_inputs(DI), Y13
	VMOVDQU (accumulator_inputs+32)(DI), Y14

	BEGIN_SET(emptyWord, emptyDone)

emptyPoint:
	NEXT_POINT
	MOVQ place_cell(R12), AX
	SHLQ $4, AX
	MOVL (accumulator_grid+0)(DI)(AX*1), BX
	MOVL (accumulator_grid+4)(DI)(AX*1), CX
	MOVL (accumulator_grid+8)(DI)(AX*1), DX
	MOVL (accumulator_grid+12)(DI)(AX*1), R14

	VMOVDQU Row_Point(SI)(BX*1), Y0
	VMOVDQU Row_Point(SI)(DX*1), Y1
	VPADDSB Row_Point(SI)(CX*1), Y0, Y0
	VPADDSB Row_Point(SI)(R14*1), Y1, Y1
	VPADDSB Y1, Y0, Y0
	VPMAXSB Y15, Y0, Y0
	SET_POINT

	VMOVDQU Row_AllLines(SI)(BX*1), X2
	VMOVDQU Row_AllLines(SI)(DX*1), X3
	VPADDSB Row_AllLines(SI)(CX*1), X2, X2
	VPADDSB Row_AllLines(SI)(R14*1), X3, X3
	VPADDSB X3, X2, X2
	REFRESH_LINE(0, BX)
	REFRESH_LINE(1, CX)
	REFRESH_LINE(2, DX)
	REFRESH_LINE(3, R14)
	END_SET(emptyPoint, emptyWord)

emptyDone:
	MOVQ covered+24(FP), R9
	BEGIN_SET(coveredWord, coveredDone)

coveredPoint:
	NEXT_POINT
	VPXOR Y0, Y0, Y0
	SET_LINE(0)
	SET_LINE(1)
	SET_LINE(2)
	SET_LINE(3)
	SET_POINT
	END_SET(coveredPoint, coveredWord)

coveredDone:
	VMOVDQU Y13, accumulator_inputs(DI)
	VMOVDQU Y14, (accumulator_inputs+32)(DI)

	// Y2 adds up the products and Y3 the squares.
	VBROADCASTI128 swapPairs<>(SB), Y4
	VPXOR          Y2, Y2, Y2
	VPXOR          Y3, Y3, Y3
	LEAQ           accumulator_lines(DI), AX
	MOVQ           $(const_Lines/4), CX

#define MULTIPLY(offset) \
	VMOVDQU  offset(AX), Y0 \
	VPSHUFB  Y4, Y0, Y1     \
	VPMADDWD Y0, Y1, Y1     \
	VPMADDWD Y0, Y0, Y0     \
	VPADDD   Y1, Y2, Y2     \
	VPADDD   Y0, Y3, Y3

fourLines:
	MULTIPLY(0)
	MULTIPLY(32)
	MULTIPLY(64)
	MULTIPLY(96)
	ADDQ $128, AX
	DECQ CX
	JNE  fourLines

	VPSRAD    $const_ProductShift, Y2, Y2
	VPSRAD    $const_ProductShift, Y3, Y3
	VPACKSSDW Y3, Y2, Y2
	VPERMQ    $0xd8, Y2, Y2
	VMOVDQU   Y2, (accumulator_inputs+2*const_PointChannels)(DI)
	VZEROUPPER
	RET

// FINISH_HALF shifts, packs and floors sixteen of a layer's sums. Packing interleaves the lanes, which VPERMQ undoes.
#define FINISH_HALF(low, high, offset) \
	VPSRAD    $const_DenseShift, low, low   \
	VPSRAD    $const_DenseShift, high, high \
	VPACKSSDW high, low, low                \
	VPERMQ    $0xd8, low, low               \
	VPMAXSW   Y4, low, low                  \
	VMOVDQU   low, offset(DI)

// func denseAVX2(out *[Width]int16, in []int16, weights []WeightPairs, biases *[Width]int32, floor int16)
TEXT ·denseAVX2(SB), NOSPLIT, $0-66
	MOVQ    out+0(FP), DI
	MOVQ    in_base+8(FP), SI
	MOVQ    weights_base+32(FP), DX
	MOVQ    weights_len+40(FP), CX
	MOVQ    biases+56(FP), AX
	VMOVDQU (AX), Y0
	VMOVDQU 32(AX), Y1
	VMOVDQU 64(AX), Y2
	VMOVDQU 96(AX), Y3

pair:
	VPBROADCASTD (SI), Y4
	VPMADDWD     (DX), Y4, Y5
	VPMADDWD     32(DX), Y4, Y6
	VPMADDWD     64(DX), Y4, Y7
	VPMADDWD     96(DX), Y4, Y8
	VPADDD       Y5, Y0, Y0
	VPADDD       Y6, Y1, Y1
	VPADDD       Y7, Y2, Y2
	VPADDD       Y8, Y3, Y3
	ADDQ         $4, SI
	ADDQ         $128, DX
	DECQ         CX
	JNE          pair

	MOVWLZX      floor+64(FP), AX
	VMOVD        AX, X4
	VPBROADCASTW X4, Y4
	FINISH_HALF(Y0, Y1, 0)
	FINISH_HALF(Y2, Y3, 32)
	VZEROUPPER
	RET

// ADD_ACROSS leaves the sum of Y0's eight numbers in a register.
#define ADD_ACROSS(sum) \
	VEXTRACTI128 $1, Y0, X1    \
	VPADDD       X1, X0, X0    \
	VPSHUFD      $0x4e, X0, X1 \
	VPADDD       X1, X0, X0    \
	VPSHUFD      $0xb1, X0, X1 \
	VPADDD       X1, X0, X0    \
	VMOVD        X0, sum

// func dotAVX2(a, b *[Width]int16) int32
TEXT ·dotAVX2(SB), NOSPLIT, $0-20
	MOVQ     a+0(FP), SI
	MOVQ     b+8(FP), DI
	VMOVDQU  (SI), Y0
	VMOVDQU  32(SI), Y1
	VPMADDWD (DI), Y0, Y0
	VPMADDWD 32(DI), Y1, Y1
	VPADDD   Y1, Y0, Y0
	ADD_ACROSS(AX)
	MOVL     AX, ret+16(FP)
	VZEROUPPER
	RET

#define SCORE_LINE(direction) \
	MOVWLZX   (place_lines+2*direction)(R12), BX      \
	VPMOVZXBW (features_lines+16*direction)(R13), Y1  \
	VPMADDWD  policyWeights_byLine(SI)(BX*1), Y1, Y1  \
	VPADDD    Y1, Y0, Y0

// func addPolicyAVX2(a *accumulator, weights *policyWeights, points *position.Set, scores *[256]int16)
TEXT ·addPolicyAVX2(SB), NOSPLIT, $0-32
	MOVQ a+0(FP), DI
	MOVQ weights+8(FP), SI
	MOVQ points+16(FP), R9
	MOVQ scores+24(FP), DX
	LEAQ ·places(SB), R8

	VBROADCASTI128 swapPairs<>(SB), Y4
	VMOVDQU        policyWeights_lines(SI), Y2
	VMOVDQU        (policyWeights_lines+32)(SI), Y3
	XORL           AX, AX

#define WEIGH(offset) \
	VMOVDQU   (accumulator_lines+offset)(DI)(AX*1), Y0 \
	VPSHUFB   Y4, Y0, Y0                               \
	VPSLLW    $4, Y0, Y0                               \
	VPMULHRSW Y2, Y0, Y0                               \
	VPADDW    Y3, Y0, Y0                               \
	VMOVDQU   Y0, (policyWeights_byLine+offset)(SI)(AX*1)

fourLines:
	WEIGH(0)
	WEIGH(32)
	WEIGH(64)
	WEIGH(96)
	ADDQ $128, AX
	CMPQ AX, $(32*const_Lines)
	JNE  fourLines

	VMOVDQU policyWeights_point(SI), Y2
	VMOVDQU (policyWeights_point+32)(SI), Y3
	BEGIN_SET(word, done)

point:
	NEXT_POINT
	VPMOVZXBW features_point(R13), Y0
	VPMOVZXBW (features_point+16)(R13), Y1
	VPMADDWD  Y2, Y0, Y0
	VPMADDWD  Y3, Y1, Y1
	VPADDD    Y1, Y0, Y0
	SCORE_LINE(0)
	SCORE_LINE(1)
	SCORE_LINE(2)
	SCORE_LINE(3)
	ADD_ACROSS(BX)
	SARL      $const_policyShift, BX
	ADDW      BX, (DX)(AX*2)
	END_SET(point, word)

done:
	VZEROUPPER
	RET
