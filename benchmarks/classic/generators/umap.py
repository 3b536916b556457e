from duipai import declare
@declare(time_limit=1)
def p(f):
    n=f.integer("n",1,2*10**5)
    f.array("a",n,1,10**18)
