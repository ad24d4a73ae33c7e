#include "textflag.h"
#include "neon_arm64.h"

// In all three routines, width is a multiple of 16.

TEXT ·dotNEON(SB), NOSPLIT, $0-28
	MOVD x+0(FP), R0
	MOVD y+8(FP), R1
	MOVD width+16(FP), R2
	ZERO4(V0, V1, V2, V3)

line:
	VLD1.P 64(R0), [V4.S4, V5.S4, V6.S4, V7.S4]
	VLD1.P 64(R1), [V8.S4, V9.S4, V10.S4, V11.S4]
	VFMLA  V4.S4, V8.S4, V0.S4
	VFMLA  V5.S4, V9.S4, V1.S4
	VFMLA  V6.S4, V10.S4, V2.S4
	VFMLA  V7.S4, V11.S4, V3.S4
	SUBS   $16, R2
	BNE    line

	FADD4S(1, 0, 0)
	FADD4S(3, 2, 2)
	FADD4S(2, 0, 0)
	FADDP4S(0, 0, 0)
	FADDP4S(0, 0, 0)
	FMOVS F0, ret+24(FP)
	RET

// x and y each move by step times the other, as it was.
TEXT ·attractRowsNEON(SB), NOSPLIT, $0-28
	MOVD  x+0(FP), R0
	MOVD  y+8(FP), R1
	MOVD  width+16(FP), R2
	FMOVS step+24(FP), F28
	VDUP  V28.S[0], V28.S4

line:
	VLD1   (R0), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1   (R1), [V4.S4, V5.S4, V6.S4, V7.S4]
	VLD1   (R1), [V24.S4, V25.S4, V26.S4, V27.S4]
	ADD4S(V28, V0, V1, V2, V3)
	VLD1   (R0), [V24.S4, V25.S4, V26.S4, V27.S4]
	ADD4S(V28, V4, V5, V6, V7)
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(R0)
	VST1.P [V4.S4, V5.S4, V6.S4, V7.S4], 64(R1)
	SUBS   $16, R2
	BNE    line
	RET

// ROW points R9 at the present columns of row i of the batch.
#define ROW(i) MOVD (24*(i))(R0), R9; ADD R6, R9

// REPEL moves the negative in V25 away from x, and adds the negative as it was, V24, to x's move.
#define REPEL(step, x, move) VFMLS step.S4, x.S4, V25.S4; VFMLA step.S4, V24.S4, move.S4

// MOVE takes a move, by its register's number, from row i. The row is read again, since two of a batch may be the same.
#define MOVE(i, move) ROW(i); VLD1 (R9), [V24.S4]; FSUB4S(move, 24, 24); VST1 [V24.S4], (R9)

// Four columns of the batch's rows stay in V0 to V7, and their moves in V8 to V15.
TEXT ·repelRowsNEON(SB), NOSPLIT, $0-48
	MOVD x+0(FP), R0
	MOVD out+8(FP), R1
	MOVD width+16(FP), R2
	LSL  $2, R2
	MOVD ZR, R6

columns:
	ROW(0); VLD1 (R9), [V0.S4]
	ROW(1); VLD1 (R9), [V1.S4]
	ROW(2); VLD1 (R9), [V2.S4]
	ROW(3); VLD1 (R9), [V3.S4]
	ROW(4); VLD1 (R9), [V4.S4]
	ROW(5); VLD1 (R9), [V5.S4]
	ROW(6); VLD1 (R9), [V6.S4]
	ROW(7); VLD1 (R9), [V7.S4]
	ZERO4(V8, V9, V10, V11)
	ZERO4(V12, V13, V14, V15)
	MOVD negatives+24(FP), R3
	MOVD count+32(FP), R4
	MOVD steps+40(FP), R5
	ADD  R6, R1, R8

negative:
	MOVW.P  4(R3), R7
	MADD    R2, R8, R7, R7
	VLD1    (R7), [V24.S4]
	VMOV    V24.B16, V25.B16
	VLD4R.P 16(R5), [V16.S4, V17.S4, V18.S4, V19.S4]
	VLD4R.P 16(R5), [V20.S4, V21.S4, V22.S4, V23.S4]
	REPEL(V16, V0, V8)
	REPEL(V17, V1, V9)
	REPEL(V18, V2, V10)
	REPEL(V19, V3, V11)
	REPEL(V20, V4, V12)
	REPEL(V21, V5, V13)
	REPEL(V22, V6, V14)
	REPEL(V23, V7, V15)
	VST1    [V25.S4], (R7)
	SUBS    $1, R4
	BNE     negative

	MOVE(0, 8)
	MOVE(1, 9)
	MOVE(2, 10)
	MOVE(3, 11)
	MOVE(4, 12)
	MOVE(5, 13)
	MOVE(6, 14)
	MOVE(7, 15)
	ADD $16, R6
	CMP R2, R6
	BLT columns
	RET
