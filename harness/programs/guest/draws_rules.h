/* Part of draws.c: chooses a draw by the rules of harness/steering/rules.py. */

/* A random number below `size`, apart from the generator's own streams. */
static u64 roll(u64 size) { return mix(~case_key + (dice += STEP)) % size; }

static u64 turns_since(const Cursor *here, const Cursor *there) {
    if (there == here || !there->taken) return here->taken;
    u64 since = there->past[there->taken - 1].time, low = 0, high = here->taken;
    while (low < high) {
        u64 middle = (low + high) / 2;
        if (here->past[middle].time > since) high = middle;
        else low = middle + 1;
    }
    return here->taken - low;
}

/* Returns 0 if the formula reads a draw that has not been made. */
static int evaluate(const Formula *formula, const Cursor *here, const Draw *draw, u64 *result) {
    u64 sum = formula->constant;
    for (const Term *term = formula->terms; term < formula->terms + 2 && term->factor; term++) {
        const Cursor *there = term->site == HERE ? here : cursor_at(term->site);
        u64 value;
        if (term->reading == LOW) value = draw->lo;
        else if (term->reading == HIGH) value = draw->lo + draw->last;
        else if (term->reading == NATURAL) value = draw->lo + draw->offset;
        else if (term->reading == TOTAL) value = there->total;
        else if (term->reading == TURNS) value = turns_since(here, there);
        else if (!there->taken || there->taken < term->back) return 0;
        else value = there->past[term->back ? there->taken - term->back : roll(there->taken)].value;
        sum += term->factor * value;
    }
    *result = sum;
    return 1;
}

static u64 moved(const Rule *rule, const Cursor *here, const Draw *draw) {
    u64 weights = 0, target;
    for (u64 i = 0; i < rule->count; i++) weights += rule->moves[i].weight;
    const Move *move = rule->moves;
    for (u64 pick = roll(weights); pick >= move->weight; move++) pick -= move->weight;
    if (!evaluate(&move->target, here, draw, &target)) return draw->offset;
    u64 spread = llabs(move->spread), shift = roll((spread < draw->last ? spread : draw->last) + 1);
    u64 offset = target - draw->lo + (move->spread < 0 ? -shift : shift);
    if (offset <= draw->last) return offset;
    return -offset < offset - draw->last ? 0 : draw->last; /* the nearer end */
}

static void remember(Cursor *cursor, u64 value) {
    if (cursor->taken == cursor->room)
        cursor->past = need(realloc(cursor->past, (cursor->room = 4 * cursor->room + 8) * sizeof(Past)));
    cursor->past[cursor->taken++] = (Past){drawn, value};
    cursor->total += value;
}

static u64 steered(Draw raw) {
    Cursor *here = cursor_at(raw.site);
    if (here->taken >= rules->patience) return raw.offset;
    const Rule *rule = here->rule ? here->rule : anywhere->rule;
    Draw draw = raw;
    u64 modulus = 0;
    int reduced = evaluate(&rule->modulus, here, &raw, &modulus) && (long long)modulus > 0 && modulus - 1 <= raw.last;
    if (reduced) {
        draw = (Draw){.last = modulus - 1, .offset = (raw.lo + raw.offset) % modulus};
        evaluate(&rule->lo, here, &raw, &draw.lo);
    }
    u64 offset = moved(rule, here, &draw);
    remember(here, draw.lo + offset);
    remember(anywhere, draw.lo + offset);
    if (offset == draw.offset) return raw.offset;
    return reduced ? (offset + modulus - raw.lo % modulus) % modulus : offset;
}
