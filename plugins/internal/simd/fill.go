package simd

//go:generate go run ./gen/fill -out fill_amd64.s -stubs fill_amd64.go -pkg simd

// Scaled returns value·factor, cut to a magnitude of at most limit.
func Scaled(value float32, factor, limit float64) float32 {
	scaled := float64(value) * factor
	if scaled > limit {
		return float32(limit)
	}
	if scaled < -limit {
		return float32(-limit)
	}
	return float32(scaled)
}

// Fill overwrites the strip's first rows with the [Scaled] values of rows that are dim apart.
func (s Strip) Fill(rows []float32, dim int, factor, limit float64) {
	const tile = 4 // rows and columns that are turned together
	count := min(len(rows)/max(dim, 1), StripRows)
	tiledRows, tiledColumns := 0, len(s)&^(tile-1)
	if useVector && count >= tile && len(s) <= dim {
		tiledRows = count &^ (tile - 1)
		for k := 0; k < tiledColumns; k += tile {
			fillTilesAVX2(&s[k][0], &rows[k], 4*dim, tiledRows/tile, factor, -limit, limit)
		}
	}
	for k := range s {
		first := 0
		if k < tiledColumns {
			first = tiledRows
		}
		for row := first; row < count; row++ {
			s[k][row] = Scaled(rows[row*dim+k], factor, limit)
		}
	}
}
