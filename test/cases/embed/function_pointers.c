// C calls @cfunction pointers, and Julia calls back into the host, nested several deep.
#include "fixtures/host.h"

typedef struct {
    double x, y;
} Point;
static long (*julia_step)(long);

long host_step(long n)
{
    return n == 0 ? 0 : 100 + julia_step(n - 1);
}

static void *pointer(const char *code)
{
    return jl_unbox_voidpointer(eval(code));
}

int main(void)
{
    start();
    double (*distance)(double, double) = pointer("@cfunction(hypot, Cdouble, (Cdouble, Cdouble))");
    printf("%g\n", distance(3, 4));

    eval("struct Point; x::Float64; y::Float64; end; turn(p) = Point(-p.y, p.x)");
    Point (*turn)(Point) = pointer("@cfunction(turn, Point, (Point,))");
    Point p = turn((Point){1, 2});
    printf("%g %g\n", p.x, p.y);

    eval("order(a, b) = Cint(cmp(abs(a), abs(b)))");
    int items[4] = {-9, 4, -1, 6};
    qsort(items, 4, sizeof(int), pointer("@cfunction(order, Cint, (Ref{Cint}, Ref{Cint}))"));
    printf("%d %d %d %d\n", items[0], items[1], items[2], items[3]);

    eval("bounce(n) = 1 + ccall(:host_step, Clong, (Clong,), n)");
    julia_step = pointer("@cfunction(bounce, Clong, (Clong,))");
    printf("%ld\n", host_step(5));
    jl_atexit_hook(0);
    return 0;
}
