from duipai import declare
@declare(time_limit=1)
def p(f):
    f.integer("n",1,10**18)
