wager_set_jump:
    mov 4(%esp), %edx
    mov %ebx, (%edx)
    mov %esi, 4(%edx)
    mov %edi, 8(%edx)
    mov %ebp, 12(%edx)
    lea 4(%esp), %eax
    mov %eax, 16(%edx)
    mov (%esp), %eax
    mov %eax, 20(%edx)
    xor %eax, %eax
    ret

wager_long_jump:
    mov 4(%esp), %edx
    mov 8(%esp), %eax
    mov (%edx), %ebx
    mov 4(%edx), %esi
    mov 8(%edx), %edi
    mov 12(%edx), %ebp
    mov 20(%edx), %ecx
    mov 16(%edx), %esp
    jmp *%ecx
