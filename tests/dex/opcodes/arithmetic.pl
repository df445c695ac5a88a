#!/usr/bin/env perl
# Spells out the rows of arithmetic.txt as a smali class, in the manner of Opcodes.smali.
use strict;
use warnings;

my %letters = (long => 'J', float => 'F', double => 'D');

sub load {
    my ($register, $value) = @_;
    my $is_wide = $value =~ /L$/ || ($value !~ /^0x|f$/ && $value =~ /[.eN]/);
    print $is_wide ? "const-wide $register, $value\n" : "const $register, $value\n";
}

sub check {
    my ($mnemonic, $result, @inputs) = @_;
    my $literal = $mnemonic =~ /lit|rsub/ ? pop @inputs : undef;
    my @registers = ('v2', 'v4')[0 .. $#inputs];
    load($registers[$_], $inputs[$_]) for 0 .. $#inputs;
    my $operands = join ', ', @registers, $literal // ();
    my ($type) = $mnemonic =~ /^(?!cmp).*-(\w+)/;
    my $letter = $letters{ $type // '' } // 'I';
    my $first = $mnemonic =~ /2addr/ ? 2 : 0;
    if ($mnemonic =~ /^if/) {
        print "const/4 v0, 1\n$mnemonic $operands, :row$.\nconst/4 v0, 0\n:row$.\n";
    } else {
        print $first == 2 ? "$mnemonic $operands\n" : "$mnemonic v0, $operands\n";
    }
    my $last = $first + ($letter =~ /[JD]/);
    print "invoke-static/range {v$first .. v$last}, LOpcodes;->show($letter)V # => $result\n";
}

print ".class LArithmetic;\n.super Ljava/lang/Object;\n.method static run()V\n.registers 6\n";
while (<>) {
    next if /^#|^$/;
    my ($mnemonic, @values) = split;
    my $result = pop @values;
    my $has_2addr = $mnemonic =~ s/\*//;
    check($mnemonic, $result, @values);
    check("$mnemonic/2addr", $result, @values) if $has_2addr;
}
print "return-void\n.end method\n";
