parser grammar Forever;

statement : 'forever' body=statement { forever $body } ;
