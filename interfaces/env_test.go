package interfaces

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestParallelRangesVisitsEachItemOnce(t *testing.T) {
	visits := make([]int, 1001)
	err := Env{Threads: 4}.ParallelRanges(t.Context(), len(visits), 10, func(_, start, end int) error {
		for i := start; i < end; i++ {
			visits[i]++
		}
		return nil
	})
	if err != nil || slices.Min(visits) != 1 || slices.Max(visits) != 1 {
		t.Errorf("visits from %d to %d, error %v", slices.Min(visits), slices.Max(visits), err)
	}
}

func TestParallelStopsAtAPanicOrACancel(t *testing.T) {
	err := Env{Threads: 2}.Parallel(t.Context(), 1<<40, func(int, int) error { panic("boom") })
	if err == nil || !strings.Contains(err.Error(), "boom") {
		t.Errorf("a panic gave %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err = Env{Threads: 2}.Parallel(ctx, 1<<40, func(int, int) error { cancel(); return nil })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("a cancel gave %v", err)
	}
}

func TestRandDependsOnSeedAndStream(t *testing.T) {
	first := func(seed uint64, stream int) uint64 { return Env{Seed: seed}.Rand(stream).Uint64() }
	if base, again := first(1, 2), first(1, 2); base != again || base == first(2, 1) || base == first(1, 3) {
		t.Error("streams are not separate and repeatable")
	}
}
