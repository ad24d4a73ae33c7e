#include "textflag.h"
#include "neon_arm64.h"

// FLOOR raises the four sums from register number first on to V20 to V23.
#define FLOOR(first) \
	FMAX4S(20, first, first); FMAX4S(21, first+1, first+1); FMAX4S(22, first+2, first+2); FMAX4S(23, first+3, first+3)

// A tile of 4 rows by 16 columns stays in V0 to V15.
TEXT ·layerStripNEON(SB), NOSPLIT, $0-80
	MOVD c+0(FP), R0
	MOVD a+8(FP), R1
	MOVD bias+24(FP), R3
	MOVD floor+32(FP), R4
	MOVD tiles+40(FP), R5
	MOVD width+56(FP), R7
	MOVD rowStride+64(FP), R8
	MOVD depthStride+72(FP), R9
	LSL  $2, R7
	LSL  $2, R8
	LSL  $2, R9
	VLD1 (R4), [V20.S4, V21.S4, V22.S4, V23.S4]

tile:
	VLD1 (R3), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1 (R3), [V4.S4, V5.S4, V6.S4, V7.S4]
	VLD1 (R3), [V8.S4, V9.S4, V10.S4, V11.S4]
	VLD1 (R3), [V12.S4, V13.S4, V14.S4, V15.S4]
	MOVD b+16(FP), R2
	MOVD depth+48(FP), R6
	MOVD R1, R10
	ADD  R8, R10, R11
	ADD  R8, R11, R12
	ADD  R8, R12, R13
	ADD  R8, R13, R1

term:
	VLD1.P  (R2)(R7), [V24.S4, V25.S4, V26.S4, V27.S4]
	VLD1R.P (R10)(R9), [V28.S4]
	VLD1R.P (R11)(R9), [V29.S4]
	VLD1R.P (R12)(R9), [V30.S4]
	VLD1R.P (R13)(R9), [V31.S4]
	ADD4S(V28, V0, V1, V2, V3)
	ADD4S(V29, V4, V5, V6, V7)
	ADD4S(V30, V8, V9, V10, V11)
	ADD4S(V31, V12, V13, V14, V15)
	SUBS    $1, R6
	BNE     term

	FLOOR(0)
	FLOOR(4)
	FLOOR(8)
	FLOOR(12)
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], (R0)(R7)
	VST1.P [V4.S4, V5.S4, V6.S4, V7.S4], (R0)(R7)
	VST1.P [V8.S4, V9.S4, V10.S4, V11.S4], (R0)(R7)
	VST1.P [V12.S4, V13.S4, V14.S4, V15.S4], (R0)(R7)
	SUBS   $1, R5
	BNE    tile
	RET

// It takes four values at a time, so twice for each of vectors.
TEXT ·squashRowsNEON(SB), NOSPLIT, $0-48
	MOVD x+0(FP), R0
	MOVD rows+32(FP), R4
	MOVW $0x3f800000, R6 // 1
	VDUP R6, V16.S4
	MOVW $0x7f7fffff, R6 // the largest float32
	VDUP R6, V17.S4

row:
	MOVD inner+8(FP), R1
	MOVD outer+16(FP), R2
	MOVD shift+24(FP), R3
	MOVD vectors+40(FP), R5
	LSL  $1, R5

vector:
	VLD1   (R0), [V0.S4]
	VLD1.P 16(R1), [V1.S4]
	VLD1.P 16(R2), [V2.S4]
	VLD1.P 16(R3), [V3.S4]
	FABS4S(0, 4)
	VEOR   V4.B16, V0.B16, V0.B16 // the sign
	VMOV   V16.B16, V5.B16
	VFMLA  V1.S4, V4.S4, V5.S4
	FMIN4S(17, 5, 5)
	VSUB   V16.S4, V5.S4, V5.S4
	SCVTF4S(5, 5)
	VEOR   V0.B16, V5.B16, V5.B16
	VFMLA  V2.S4, V5.S4, V3.S4
	VST1.P [V3.S4], 16(R0)
	SUBS   $1, R5
	BNE    vector
	SUBS   $1, R4
	BNE    row
	RET
