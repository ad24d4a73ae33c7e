// Go's assembler lacks these vector instructions. Each takes register numbers, the destination last.
#define FADD4S(m, n, d) WORD $(0x4E20D400 | (m)<<16 | (n)<<5 | (d))
#define FMAX4S(m, n, d) WORD $(0x4E20F400 | (m)<<16 | (n)<<5 | (d))
#define FMIN4S(m, n, d) WORD $(0x4EA0F400 | (m)<<16 | (n)<<5 | (d))
#define FSUB4S(m, n, d) WORD $(0x4EA0D400 | (m)<<16 | (n)<<5 | (d))
#define FADDP4S(m, n, d) WORD $(0x6E20D400 | (m)<<16 | (n)<<5 | (d))
#define FMUL2D(m, n, d) WORD $(0x6E60DC00 | (m)<<16 | (n)<<5 | (d))
#define FABS4S(n, d) WORD $(0x4EA0F800 | (n)<<5 | (d))
#define SCVTF4S(n, d) WORD $(0x4E21D800 | (n)<<5 | (d))

#define ZERO4(a, b, c, d) \
	VEOR a.B16, a.B16, a.B16; VEOR b.B16, b.B16, b.B16; VEOR c.B16, c.B16, c.B16; VEOR d.B16, d.B16, d.B16

// Add x times V24 to V27 to four sums, of float32 and of float64.
#define ADD4S(x, a, b, c, d) \
	VFMLA x.S4, V24.S4, a.S4; VFMLA x.S4, V25.S4, b.S4; VFMLA x.S4, V26.S4, c.S4; VFMLA x.S4, V27.S4, d.S4
#define ADD4D(x, a, b, c, d) \
	VFMLA x.D2, V24.D2, a.D2; VFMLA x.D2, V25.D2, b.D2; VFMLA x.D2, V26.D2, c.D2; VFMLA x.D2, V27.D2, d.D2
