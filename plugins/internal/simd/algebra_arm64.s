#include "textflag.h"
#include "neon_arm64.h"

// The tile of 6 rows by 8 columns stays in V0 to V23.
TEXT ·multiplyTileNEON(SB), NOSPLIT, $0-41
	MOVD  c+0(FP), R0
	MOVD  stride+8(FP), R1
	MOVD  a+16(FP), R2
	MOVD  b+24(FP), R3
	MOVD  depth+32(FP), R4
	MOVBU add+40(FP), R5
	LSL   $3, R1
	CBNZ  R5, load
	ZERO4(V0, V1, V2, V3)
	ZERO4(V4, V5, V6, V7)
	ZERO4(V8, V9, V10, V11)
	ZERO4(V12, V13, V14, V15)
	ZERO4(V16, V17, V18, V19)
	ZERO4(V20, V21, V22, V23)
	B     term

load:
	MOVD   R0, R6
	VLD1.P (R6)(R1), [V0.D2, V1.D2, V2.D2, V3.D2]
	VLD1.P (R6)(R1), [V4.D2, V5.D2, V6.D2, V7.D2]
	VLD1.P (R6)(R1), [V8.D2, V9.D2, V10.D2, V11.D2]
	VLD1.P (R6)(R1), [V12.D2, V13.D2, V14.D2, V15.D2]
	VLD1.P (R6)(R1), [V16.D2, V17.D2, V18.D2, V19.D2]
	VLD1.P (R6)(R1), [V20.D2, V21.D2, V22.D2, V23.D2]

term:
	VLD1.P  64(R3), [V24.D2, V25.D2, V26.D2, V27.D2]
	VLD3R.P 24(R2), [V28.D2, V29.D2, V30.D2]
	ADD4D(V28, V0, V1, V2, V3)
	ADD4D(V29, V4, V5, V6, V7)
	ADD4D(V30, V8, V9, V10, V11)
	VLD3R.P 24(R2), [V28.D2, V29.D2, V30.D2]
	ADD4D(V28, V12, V13, V14, V15)
	ADD4D(V29, V16, V17, V18, V19)
	ADD4D(V30, V20, V21, V22, V23)
	SUBS    $1, R4
	BNE     term

	VST1.P [V0.D2, V1.D2, V2.D2, V3.D2], (R0)(R1)
	VST1.P [V4.D2, V5.D2, V6.D2, V7.D2], (R0)(R1)
	VST1.P [V8.D2, V9.D2, V10.D2, V11.D2], (R0)(R1)
	VST1.P [V12.D2, V13.D2, V14.D2, V15.D2], (R0)(R1)
	VST1.P [V16.D2, V17.D2, V18.D2, V19.D2], (R0)(R1)
	VST1.P [V20.D2, V21.D2, V22.D2, V23.D2], (R0)(R1)
	RET

// NEXT_ENTRY points R15 at the row of x that entry R14 names, and spreads the entry's value over V28.
#define NEXT_ENTRY \
	MOVW (R7)(R14<<2), R15; MADD R3, R13, R15, R15; ADD R14<<3, R8, R16; VLD1R (R16), [V28.D2]; ADD $1, R14

// Each row is taken 8 columns at a time, and then column by column, with the same rounding.
TEXT ·sparseProductNEON(SB), NOSPLIT, $0-89
	MOVD  dst+0(FP), R0
	MOVD  dstStride+8(FP), R1
	MOVD  xStride+24(FP), R3
	MOVD  start+40(FP), R5
	MOVD  rows+48(FP), R6
	MOVD  index+56(FP), R7
	MOVD  value+64(FP), R8
	FMOVD scale+72(FP), F30
	FMOVD keep+80(FP), F31
	MOVBU keeps+88(FP), R9
	VDUP  V30.D[0], V30.D2
	VDUP  V31.D[0], V31.D2
	LSL   $3, R3

row:
	LDP  (R5), (R10, R11) // the row's entries
	MOVD R0, R12
	MOVD x+16(FP), R13
	MOVD width+32(FP), R4

eight:
	CMP  $8, R4
	BLT  one
	ZERO4(V0, V1, V2, V3)
	MOVD R10, R14

eightTerm:
	CMP  R11, R14
	BGE  eightDone
	NEXT_ENTRY
	VLD1 (R15), [V24.D2, V25.D2, V26.D2, V27.D2]
	ADD4D(V28, V0, V1, V2, V3)
	B    eightTerm

eightDone:
	FMUL2D(30, 0, 0)
	FMUL2D(30, 1, 1)
	FMUL2D(30, 2, 2)
	FMUL2D(30, 3, 3)
	CBZ  R9, eightStore
	VLD1 (R12), [V24.D2, V25.D2, V26.D2, V27.D2]
	ADD4D(V31, V0, V1, V2, V3)

eightStore:
	VST1.P [V0.D2, V1.D2, V2.D2, V3.D2], 64(R12)
	ADD    $64, R13
	SUB    $8, R4
	B      eight

one:
	CBZ   R4, rowDone
	FMOVD ZR, F0
	MOVD  R10, R14

oneTerm:
	CMP    R11, R14
	BGE    oneDone
	NEXT_ENTRY
	FMOVD  (R15), F24
	FMADDD F28, F0, F24, F0
	B      oneTerm

oneDone:
	FMULD  F30, F0
	CBZ    R9, oneStore
	FMOVD  (R12), F24
	FMADDD F31, F0, F24, F0

oneStore:
	FMOVD.P F0, 8(R12)
	ADD     $8, R13
	SUB     $1, R4
	B       one

rowDone:
	ADD  R1<<3, R0
	ADD  $8, R5
	SUBS $1, R6
	BNE  row
	RET
