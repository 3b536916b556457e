from duipai import declare
@declare(time_limit=1)
def p(f):
    for _ in f.cases("t",1,10**4,total={"n":2*10**5}):
        n=f.integer("n",1,2*10**5)
        f.array("a",n,1,10**6)
