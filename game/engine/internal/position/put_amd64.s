// updateCrossesPortably in put.go says what this has to do. It avoids PEXT and PDEP, which are slow on AMD's first Zen cores.

#include "go_asm.h"
#include "textflag.h"

// Throughout, DI is the position, SI its frame, R8 the table of shapes, R9 the stone's places, R10 its neighbours and R11
// the count of changes. R12 is wide, and R13 the gaps. Multiplying a byte of that table spreads it over both colours' crosses.
#define DIRECTION(direction, next, done) \
	MOVBLZX (2*direction+place_line)(R9), AX           \
	MOVBLZX (2*direction+place_shift)(R9), CX          \
	MOVQ    Position_lines(DI)(AX*8), R12              \
	SHRXQ   CX, R12, R13                               \
	SHLQ    $10, R12                                   \
	SHRXQ   CX, R12, R12                               \
	RORXQ   $1, R13, AX                                \
	ORL     AX, R13                                    \
	NOTL    R13                                        \
	ANDL    $const_lowBitOfEachPoint, R13              \
	JEQ     done                                       \
next:                                                  \
	TZCNTL  R13, CX                                    \
	SHRXQ   CX, R12, AX                                \
	RORXQ   $2, AX, BX                                 \
	ANDL    $0x003ff, AX                               \
	ANDL    $0xffc00, BX                               \
	ORL     BX, AX                                     \
	MOVBLZX (R8)(AX*1), AX                             \
	SHRL    $1, CX                                     \
	MOVBLZX (16*direction)(R10)(CX*1), CX              \
	MOVL    frame_crosses(SI)(CX*4), BX                \
	IMUL3L  $(0x1001<<(4*direction)), AX, AX           \
	XORL    BX, AX                                     \
	ANDL    $(const_firstDirection<<(4*direction)), AX \
	XORL    BX, AX                                     \
	MOVL    Position_hidden(DI)(CX*4), DX              \
	ANDNL   AX, DX, AX                                 \
	MOVL    AX, frame_crosses(SI)(CX*4)                \
	LEAQ    (R11)(R11*2), DX                           \
	MOVL    BX, (Position_changes+crossChange_was)(DI)(DX*4)   \
	MOVL    AX, (Position_changes+crossChange_now)(DI)(DX*4)   \
	MOVB    CX, (Position_changes+crossChange_point)(DI)(DX*4) \
	XORL    BX, AX                                     \
	NEGL    AX                                         \
	ADCQ    $0, R11                                    \
	BLSRL   R13, R13                                   \
	JNE     next                                       \
done:

// func updateCrossesBMI2(p *Position, point game.Point) (count uint)
TEXT ·updateCrossesBMI2(SB), NOSPLIT, $0-24
	MOVQ    p+0(FP), DI
	MOVBLZX point+8(FP), AX
	MOVQ    Position_now(DI), SI
	MOVQ    (Position_lookups+lookups_shapes)(DI), R8
	MOVQ    (Position_lookups+lookups_geometry)(DI), BX
	LEAQ    geometry_places(BX)(AX*8), R9
	SHLQ    $6, AX
	LEAQ    geometry_neighbours(BX)(AX*1), R10
	XORL    R11, R11
	DIRECTION(0, next0, done0)
	DIRECTION(1, next1, done1)
	DIRECTION(2, next2, done2)
	DIRECTION(3, next3, done3)
	MOVQ    R11, count+16(FP)
	RET
